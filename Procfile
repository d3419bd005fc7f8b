web: env HOST=0.0.0.0 TRUSTED_PROXIES=${TRUSTED_PROXIES:-1} python -m uno
