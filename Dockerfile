# The heddle command as a server. For your own graphs, build your own main package in place of ./cmd/heddle.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -tags grpcnotrace -ldflags '-s -w' -o /heddle ./cmd/heddle

# Alpine has the root certificates, and wget for the health check.
FROM alpine:3
RUN adduser -D -u 10001 heddle && mkdir /data /work && chown heddle:heddle /data /work
COPY --from=build /heddle /usr/local/bin/heddle
USER 10001:10001
# The built-in graphs read the working folder, so the database is kept out of it.
WORKDIR /work
VOLUME /data
ENV HEDDLE_ADDR=:2024 HEDDLE_DB=/data/heddle.db
EXPOSE 2024
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s \
    CMD wget -q -Y off -O /dev/null "http://127.0.0.1:${HEDDLE_ADDR##*:}/ready"
ENTRYPOINT ["heddle"]
CMD ["serve"]
