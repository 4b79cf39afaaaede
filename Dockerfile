FROM node:22-bookworm-slim AS app
WORKDIR /source
COPY . .
RUN npm ci && npm run build --workspace web/app

FROM rust:1-bookworm AS binary
WORKDIR /source
COPY . .
COPY --from=app /source/web/app/dist /app
RUN IEUM_PREBUILT_APP=/app cargo build --release --locked --package ieum

# On x86-64, conda-forge's build would leave the processor's vector instructions unused.
FROM debian:bookworm-slim AS llama-amd64
ADD --checksum=sha256:42bb60d6027c99ec05ff1a5ae441e45345a3fcccaf86ca655b4dc51b5519c814 \
    https://github.com/ggml-org/llama.cpp/releases/download/b10771/llama-b10771-bin-ubuntu-x64.tar.gz /archive
RUN mkdir -p /opt/llama/bin && tar xzf /archive --directory /opt/llama/bin --strip-components=1

FROM mambaorg/micromamba:2 AS llama-arm64
USER root
RUN micromamba create --yes --prefix /opt/llama --channel conda-forge 'llama.cpp=*=cpu*'

FROM llama-$TARGETARCH AS llama

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates ffmpeg libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system ieum \
    && install --directory --owner ieum /data /cache
COPY --from=llama /opt/llama /opt/llama
COPY --from=binary /source/target/release/ieum /usr/local/bin/
USER ieum
ENV IEUM_LISTEN=0.0.0.0:7420 IEUM_DATA_DIR=/data XDG_CACHE_HOME=/cache PATH=$PATH:/opt/llama/bin
RUN llama-server --version
VOLUME ["/data", "/cache"]
EXPOSE 7420
ENTRYPOINT ["ieum"]
CMD ["serve"]
