# What the commands in bin share. They source this file with $root set to the project's folder.

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Succeeds if the folder $1 is a JDK 25 or later, and then sets $jdk and $jdk_version.
try_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return
  while IFS='="' read -r key _ value _; do
    if [ "$key" = JAVA_VERSION ] && [ "${value%%[!0-9]*}" -ge 25 ]; then
      jdk=$1 jdk_version=$value
      return 0
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  try_jdk "${JAVA_HOME:-/nonexistent}" && return
  usual=/usr/lib/jvm:/usr/lib64/jvm:/usr/java:/opt:/opt/java:/opt/homebrew/opt:/usr/local/opt
  usual=$usual:/Library/Java/JavaVirtualMachines:$HOME/Library/Java/JavaVirtualMachines
  usual=$usual:$HOME/.sdkman/candidates/java:$HOME/.jdks
  compiler=$(command -v javac) && compiler=$(readlink -f "$compiler") &&
    try_jdk "${compiler%/bin/javac}" && return
  folders=${GAMELAN_JDK_FOLDERS-$usual}:
  while [ -n "$folders" ]; do
    for home in "${folders%%:*}"/*; do
      try_jdk "$home" || try_jdk "$home/Contents/Home" ||
        try_jdk "$home/libexec/openjdk.jdk/Contents/Home" && return
    done
    folders=${folders#*:}
  done
  fail "needs JDK 25 or later: install it from https://adoptium.net (or \"conda install -c conda-forge openjdk=25\") and set JAVA_HOME to it."
}

require_maven() {
  command -v mvn >/dev/null ||
    fail "needs Maven to build itself: install it with \"apt install maven\" or \"brew install maven\", or from https://maven.apache.org."
}

maven() (
  cd "$root" && JAVA_HOME=$jdk exec mvn --batch-mode --no-transfer-progress "$@"
)

# Succeeds unless this is a checkout whose sources have changed since the last build.
is_built() {
  [ -n "${GAMELAN_NO_BUILD-}" ] || [ ! -f "$root/pom.xml" ] && return
  [ -f "$root/lib/.built" ] || return
  [ -z "$(cd "$root" && find pom.xml library/pom.xml launcher/pom.xml starter/pom.xml dialect-*/pom.xml \
    distribution/*.* libexec/caches.sh library/src/main launcher/src/main starter/src/main dialect-*/src/main \
    -newer lib/.built 2>/dev/null)" ]
}

# Lets one command build at a time. The lock is a link that names its holder's process.
lock_build() {
  lock=$root/lib/.lock
  mkdir -p "$root/lib" 2>/dev/null && [ -w "$root/lib" ] ||
    fail "must build itself first, but cannot write to $root/lib."
  misses=0
  until refusal=$(ln -s $$ "$lock" 2>&1); do
    # No link is there if its holder has just finished, or if none can be made.
    if ! holder=$(readlink "$lock"); then
      [ $((misses += 1)) -lt 10 ] || fail "must build itself first, but cannot make its lock: $refusal"
      continue
    fi
    misses=0
    if kill -0 "$holder" 2>/dev/null; then
      sleep 1
    elif [ "$(readlink "$lock")" = "$holder" ]; then
      rm -f "$lock" || fail "must build itself first, but cannot remove the old lock $lock."
    fi
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 130' HUP INT TERM
}

build() {
  require_maven
  lock_build
  if ! is_built; then
    [ -t 2 ] && echo "${0##*/}: building Gamelan; this is needed once." >&2
    touch "$root/lib/.started"
    if ! log=$(maven --quiet --projects distribution --also-make process-classes 2>&1 </dev/null); then
      printf '%s\n' "$log" >&2
      fail "the build failed."
    fi
    # A file that was edited during the build counts as newer.
    mv -f "$root/lib/.started" "$root/lib/.built"
  fi
  rm -f "$lock"
  trap - EXIT HUP INT TERM
}

# Runs the launcher's main class; $1 names the command. $caches is the folder of start-up caches,
# and $launcher_cache a JVM option, if set.
run_launcher() {
  lib=$root/lib
  # Picocli's property and the JDK's spare the launcher classes that it would load or generate.
  set -- "-Dgamelan.lib=$lib" "-Dgamelan.caches=$caches" \
    '-Dpicocli.converters.excludes=java.(sql|time).*' -Djdk.reflect.useNativeAccessorOnly=true \
    -cp "$lib/launcher.jar:$lib/gamelan.jar:$lib/picocli.jar" org.gamelan.launcher.cli.Main "$@"
  # Options in these variables are meant for the ranks, and could clash with the launcher's own.
  if [ -z "${JAVA_TOOL_OPTIONS-}${JDK_JAVA_OPTIONS-}${_JAVA_OPTIONS-}" ]; then
    set -- -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
      ${launcher_cache:+"$launcher_cache" -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining} "$@"
  fi
  exec "$jdk/bin/java" --enable-native-access=ALL-UNNAMED -XX:-UsePerfData \
    '-Xlog:aot*=off,cds*=off' "$@"
}

# Sets $caches. A checkout's are built into lib. An archive has none, since a cache suits one JDK
# and the jars in one place, and may be read-only: each user makes their own.
find_caches() {
  caches=$root/lib
  [ -f "$root/pom.xml" ] || [ "${GAMELAN_CACHE-}" = off ] && return 1
  key=$({
    echo "$root $jdk"
    LC_ALL=C TZ=UTC ls -Lln "$root"/lib/*.jar "$jdk/lib/modules"
    cat "$root"/lib/*.jar
  } | cksum)
  caches=${GAMELAN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gamelan}/start-up/${key%% *}
  case $caches in /*) ;; *) caches=$PWD/$caches ;; esac
}

# A failure counts for a day, since its cause, such as a full disk, may pass.
lacks_cache() {
  [ ! -f "$caches/$1-$jdk_version.aot" ] && [ -z "$(find "$caches/$1.failed" -mtime -1 2>/dev/null)" ]
}

# Under --debug, a rank's script has a debugger's agent in JDK_JAVA_OPTIONS. That is for its
# program: a command of ours that the script calls would take the port, and wait.
drop_debugger() {
  set -- "${GAMELAN_LAUNCHER_DEBUGGER-}"
  [ -n "$1" ] || return 0
  case ${JDK_JAVA_OPTIONS-} in
    "$1") unset JDK_JAVA_OPTIONS ;;
    *"$1"*) JDK_JAVA_OPTIONS=${JDK_JAVA_OPTIONS%%"$1"*}${JDK_JAVA_OPTIONS#*"$1"} ;;
  esac
}

# Runs the command $1, building it first if need be.
launch() {
  drop_debugger
  find_jdk
  is_built || build
  cache=launcher
  is_job=
  case $1 in mpiexec | mpjrun) is_job=${2+yes} ;; esac
  for word; do
    case $word in
      *.java) cache=compiler ;;
      -h | -help | --help | -V | -version | --version) is_job= ;;
    esac
  done
  if find_caches && [ -n "$is_job" ] && { lacks_cache "$1-rank" || lacks_cache $cache; }; then
    . "$root/libexec/caches.sh"
    make_users_caches "$1-rank" $cache || exit
  fi
  cache=$caches/$cache-$jdk_version.aot
  launcher_cache=
  [ -f "$cache" ] && launcher_cache=-XX:AOTCache=$cache
  run_launcher "$@"
}
