# The web client and the scripts' libraries are built by cargo, through npm, so the builder needs both toolchains.
FROM node:22-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && npm --version
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data hushpost \
    && install -d -m 0700 -o hushpost -g hushpost /data
COPY --from=build /src/target/release/hushpost /usr/local/bin/hushpost
USER 10001:10001
ENV HUSHPOST_DATA_DIR=/data HUSHPOST_LISTEN=0.0.0.0:7700
WORKDIR /data
VOLUME /data
EXPOSE 7700
ENTRYPOINT ["hushpost"]
CMD ["serve"]
