# From the root of a checkout: docker build --file deploy/Dockerfile --tag sideflow:0.1.0 .

# The full image has the compiler that better-sqlite3 needs where it finds no binary to download.
FROM node:24-bookworm AS build
WORKDIR /build
COPY . .
RUN npm ci
RUN npm prune --omit=dev --ignore-scripts \
 && rm -r node_modules/better-sqlite3/deps node_modules/@sideflow \
 && mkdir -p /image/dist/src \
 && mv package.json bin node_modules /image \
 && mv dist/bundle /image/dist \
 && mv dist/src/console /image/dist/src

FROM node:24-bookworm-slim
COPY --from=build /image /opt/sideflow
RUN ln -s /opt/sideflow/bin/sideflow.js /usr/local/bin/sideflow \
 && install -d -o 1000 -g 1000 -m 0700 /var/lib/sideflow
# The image's user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /var/lib/sideflow
VOLUME /var/lib/sideflow
ENTRYPOINT ["sideflow"]
CMD ["serve"]
