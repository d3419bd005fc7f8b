# From the repository's root:
#   docker build -f deploy/Dockerfile -t uno .
#   docker run -p 5000:5000 -v uno:/data uno
FROM python:3.13-slim AS build
RUN python -m venv /opt/uno
WORKDIR /source
COPY deploy/requirements.txt ./
RUN /opt/uno/bin/pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY uno uno
COPY templates templates
COPY static static
RUN /opt/uno/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group uno && install -d -o uno -g uno /data
COPY --from=build /opt/uno /opt/uno
ENV PATH=/opt/uno/bin:$PATH HOST=0.0.0.0 PORT=5000 DATABASE_URL=sqlite:////data/uno.db
USER 10001
WORKDIR /data
# No volume is declared for /data, because Railway refuses an image that declares one.
EXPOSE 5000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
  CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.getenv('SERVER_PORT') or os.environ['PORT'])); c.request('GET', '/healthz?database=skip'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["uno", "serve"]
