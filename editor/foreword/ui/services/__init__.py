"""Work that runs beside the window: predictors, the builder and speech."""
