FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/droidforge \
    && /opt/droidforge/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 droidforge && install -d -m 700 -o droidforge /data
COPY --from=build /opt/droidforge /opt/droidforge
ENV PATH=/opt/droidforge/bin:$PATH DROIDFORGE_DATA_DIR=/data
USER droidforge
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["droidforge", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "2"]
