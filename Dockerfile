FROM golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w -X main.release=$VERSION" \
    -o /rootfs/usr/local/bin/precedent ./cmd/precedent
RUN mkdir -p /empty /rootfs/etc/ssl/certs && mkdir -m 1777 /rootfs/tmp \
    && cp /etc/ssl/certs/ca-certificates.crt /rootfs/etc/ssl/certs/ \
    && printf 'root:x:0:0::/:\nprecedent:x:65532:65532::/data:\n' >/rootfs/etc/passwd \
    && printf 'root:x:0:\nprecedent:x:65532:\n' >/rootfs/etc/group

FROM scratch
COPY --from=build /rootfs/ /
# A new Docker volume takes the owner of the directory that it covers.
COPY --from=build --chown=65532:65532 /empty /data
# Kubernetes can only verify that a numeric user is not root.
USER 65532:65532
ENV PATH=/usr/local/bin PRECEDENT_DATA=/data PRECEDENT_LISTEN=:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["precedent"]
CMD ["serve"]
