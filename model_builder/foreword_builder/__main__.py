from foreword_builder.cli import app

app(prog_name="foreword-models")
