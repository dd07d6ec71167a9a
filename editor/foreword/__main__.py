from foreword.app import main

raise SystemExit(main())
