FROM node:22-bookworm-slim AS app
WORKDIR /source
COPY . .
RUN npm ci && npm run build --workspace web/app

FROM rust:1-bookworm AS binary
WORKDIR /source
COPY . .
COPY --from=app /source/web/app/dist /app
RUN IEUM_PREBUILT_APP=/app cargo build --release --locked --package ieum

FROM mambaorg/micromamba:2 AS llama
USER root
RUN micromamba create --yes --prefix /opt/llama --channel conda-forge 'llama.cpp=*=cpu*'

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates ffmpeg \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system ieum \
    && install --directory --owner ieum /data /cache
COPY --from=llama /opt/llama /opt/llama
COPY --from=binary /source/target/release/ieum /usr/local/bin/
USER ieum
ENV IEUM_LISTEN=0.0.0.0:7420 IEUM_DATA_DIR=/data XDG_CACHE_HOME=/cache PATH=$PATH:/opt/llama/bin
VOLUME ["/data", "/cache"]
EXPOSE 7420
ENTRYPOINT ["ieum"]
CMD ["serve"]
