FROM python:3.12.12-slim-bookworm AS build
WORKDIR /src
COPY requirements.txt ./
RUN python -m venv /opt/spotter && /opt/spotter/bin/pip install --no-cache-dir --no-deps -r requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY templates templates
RUN /opt/spotter/bin/pip install --no-cache-dir --no-deps . && /opt/spotter/bin/pip check

FROM python:3.12.12-slim-bookworm
COPY --from=build /opt/spotter /opt/spotter
RUN install -d -m 700 -o 10001 -g 10001 /data
ENV PATH=/opt/spotter/bin:$PATH HOME=/tmp PYTHONUNBUFFERED=1 SPOTTER_DATA_DIR=/data SPOTTER_LOG_FORMAT=json
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["spotter", "serve", "--host", "0.0.0.0", "--port", "8000"]
