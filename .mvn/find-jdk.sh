# Sourced by ./iguazu and ./mvnw: points JAVA_HOME at a JDK 25 or later, or says how to get one.

is_recent_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='=".-' read -r key _ major _; do
    if [ "$key" = JAVA_VERSION ]; then
      [ "$major" -ge 25 ] 2>/dev/null
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  is_recent_jdk "${JAVA_HOME-}" && return
  javac_on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
  for JAVA_HOME in \
    "${javac_on_path%/bin/javac}" \
    /usr/lib/jvm/* /usr/java/* /opt/java/* \
    "${HOME-}"/.sdkman/candidates/java/* "${HOME-}"/.jdks/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    is_recent_jdk "$JAVA_HOME" && return
  done
  return 1
}

if ! find_jdk; then
  cat >&2 <<'MESSAGE'
Iguazu needs JDK 25 or later, and none was found. Install one, for example with

  sudo apt install openjdk-25-jdk    (Debian 13, Ubuntu 24.04)
  brew install --cask temurin@25     (macOS)

or from https://adoptium.net/temurin/releases/?version=25
If it is installed in an unusual place, set JAVA_HOME to its folder.
MESSAGE
  exit 1
fi
export JAVA_HOME
