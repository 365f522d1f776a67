# Any Debian 12 or later will do as the base, since Python comes from Debian's own packages.
ARG BASE=debian:12-slim
FROM $BASE

RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home nothanks \
    && install -d -o nothanks -m 700 /data

COPY . /source
RUN python3 -m venv /opt/nothanks && /opt/nothanks/bin/pip install --no-cache-dir /source && rm -r /source

# The kernels are compiled for the processor that runs them, so that happens at the first start, before the port opens.
ENV PATH=/opt/nothanks/bin:$PATH HOME=/tmp NOTHANKS_CACHE=/data/cache
USER 10001
VOLUME /data
EXPOSE 8501
HEALTHCHECK --interval=10s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8501/_stcore/health', timeout=5)"]
ENTRYPOINT ["nothanks", "serve", "--data", "/data/visitors", "--host", "0.0.0.0", "--port", "8501"]
