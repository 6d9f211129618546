# The server and the command-line tool, without SDL. Build from the project's root:
#   docker build -f docker/Dockerfile -t thrust-arena .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages server
COPY . .
RUN cmake --preset release -DARENA_VIEWER=OFF \
 && cmake --build build --parallel "$(nproc)" --target package

FROM ${BASE}
# The package names the libraries that it needs. curl is for the health check.
COPY --from=build /source/build/thrust-arena_*.deb /tmp/
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/*.deb curl \
 && rm -r /tmp/*.deb /var/lib/apt/lists/* \
 && groupadd --gid 10001 arena \
 && useradd --uid 10001 --gid arena --home-dir /data arena \
 && install --directory --owner arena --group arena --mode 700 /data
USER 10001:10001
ENV ARENA_DATA=/data ARENA_LISTEN=0.0.0.0:7160 HOME=/data
WORKDIR /data
VOLUME /data
EXPOSE 7160
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
  CMD ["curl", "--fail", "--silent", "--show-error", "--noproxy", "*", "http://127.0.0.1:7160/healthz"]
CMD ["arena-server"]
