#!/usr/bin/env bash
# Builds and checks the Java kit. It needs a JDK 17 or later and Maven; generating also needs `npm ci`, for buf.
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")/../.."

tools=$PWD/.tools/java
programs=(examples/order-payout/java/src test/hosts/java bench/kits/java)
hand_written=(sdk/java/src "${programs[@]}")
# These runs are too short for the optimising compiler to pay for itself.
quick_jvm=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

maven() { MAVEN_OPTS="${quick_jvm[*]} ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress "$@"; }
reactor() { maven --file sdk/java/reactor.xml "$@"; }

# Runs a task unless it has already succeeded on the files as they are now.
unless_done() {
  local task=$1 stamp=$tools/$1.stamp digest
  shift
  digest=$(find "$@" -type f -exec cksum {} + | sort | cksum)
  [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$digest" ] && return
  rm -f "$stamp"
  "$task"
  mkdir -p "$tools"
  echo "$digest" >"$stamp"
}

fetch_generators() {
  local system machine
  system=$(uname -s | sed 's/Linux/linux/; s/Darwin/osx/')
  machine=$(uname -m | sed -E 's/^(aarch|arm)64$/aarch_64/')
  maven --quiet --file gen/java dependency:copy@generators -Dplatform="$system-$machine" -DoutputDirectory="$tools"
  chmod +x "$tools"/*.exe
}

generate() {
  unless_done fetch_generators gen/java/pom.xml
  npx --no-install buf generate --template buf.gen.java.yaml
}

fetch_formatter() { reactor --quiet --non-recursive dependency:copy -DoutputDirectory="$tools"; }

formatter() {
  unless_done fetch_formatter sdk/java/reactor.xml
  find "${hand_written[@]}" -name '*.java' \
    -exec java "${quick_jvm[@]}" -jar "$tools/google-java-format-all-deps.jar" "$@" {} +
}

build_kit() {
  reactor --quiet package -Dmaven.test.skip
  rm -rf "$tools/lib"
  mkdir -p "$tools/lib"
  cp sdk/java/target/lib/*.jar sdk/java/target/sideflow-sdk-*.jar "$tools/lib"
}

build_programs() {
  rm -rf "$tools/classes"
  find "${programs[@]}" -name '*.java' \
    -exec javac "${quick_jvm[@]/#/-J}" --release 17 -Xlint:all -Werror -cp "$tools/lib/*" -d "$tools/classes" {} +
}

build() {
  unless_done build_kit gen/java/{pom.xml,src} sdk/java/{pom.xml,src/main}
  unless_done build_programs "$tools/build_kit.stamp" "${programs[@]}"
}

check() {
  formatter --dry-run --set-exit-if-changed
  reactor --quiet --non-recursive checkstyle:check
  build
  reactor test
}

install() { reactor --quiet install -Dmaven.test.skip; }

# The two protobuf runtimes cannot share a class path, so an application that has the full one needs a build of its own.
install_full() {
  unless_done fetch_generators gen/java/pom.xml
  local copy=$tools/full
  rm -rf "$copy"
  mkdir -p "$copy"/{gen,sdk}/java
  cp -R sdk/java/{pom.xml,reactor.xml,src} "$copy/sdk/java"
  sed 's/protobuf-javalite/protobuf-java/; s/grpc-protobuf-lite/grpc-protobuf/' gen/java/pom.xml >"$copy/gen/java/pom.xml"
  sed '/opt: lite/d' buf.gen.java.yaml >"$copy/buf.gen.yaml"
  npx --no-install buf generate --template "$copy/buf.gen.yaml" --output "$copy"
  maven --quiet --file "$copy/sdk/java/reactor.xml" install -Dmaven.test.skip
}

launcher() {
  printf '#!/usr/bin/env bash\nexec java -cp %q %s "$@"\n' "$1/java/target/classes:$1/java/target/lib/*" "$3" >"$1/$2"
  chmod +x "$1/$2"
}

package() {
  local folder
  folder=$(cd "$caller" && mkdir -p "$1" && cd "$1" && pwd)
  install
  mkdir -p "$folder/java"
  cp examples/order-payout/*.yaml "$folder"
  cp -R examples/order-payout/java/{pom.xml,src} "$folder/java"
  maven --quiet --file "$folder/java" compile dependency:copy-dependencies -DoutputDirectory=target/lib
  launcher "$folder" run-host example.OrderHost
  launcher "$folder" run-events example.EventConsumer
}

case "${1:-}" in
  generate | build | check | install) "$1" ;;
  format) formatter --replace ;;
  install-full) install_full ;;
  package) package "${2:?Give the folder to install into}" ;;
  *)
    echo "Usage: $0 generate | format | check | build | install | install-full | package DIR" >&2
    exit 2
    ;;
esac
