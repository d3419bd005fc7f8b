web: env HOST=0.0.0.0 FROM_PROCFILE=1 python -m uno
