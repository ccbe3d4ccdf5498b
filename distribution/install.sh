#!/bin/sh
# Fills lib with the built jars, and makes the start-up caches that go with them.
# Arguments: the JDK, and the class path of the jars. Files are replaced by renaming, so that
# running jobs keep the old ones.
self=$(readlink -f "$0")
root=${self%/*/*}
. "$root/libexec/common.sh"
try_jdk "$1" || fail "$1 is not a JDK 25."
lib=$root/lib
work=$lib/.work$$
trap 'rm -rf "$work"' EXIT
mkdir -p "$work" || exit

install_jar() {
  name=${1##*/}
  name=${name%.jar}
  name=${name%-[0-9]*}.jar
  cmp -s "$1" "$lib/$name" && return
  rm -f "$lib"/*.aot
  cp "$1" "$work/$name" && mv -f "$work/$name" "$lib/$name"
}

install_picocli() {
  mark=$lib/.${1##*/}.installed
  [ -f "$mark" ] && [ -f "$lib/picocli.jar" ] && return
  mkdir "$work/modern" &&
    "$jdk/bin/java" -cp "$1" "$root/distribution/Modernize.java" "$1" "$work/modern/picocli.jar" &&
    install_jar "$work/modern/picocli.jar" && touch "$mark"
}

# The mark is a copy of the jar that was last installed.
install_dialect() {
  mark=$lib/.${1##*/}.installed
  cmp -s "$1" "$mark" && [ -f "$lib/${1##*/}" ] && return
  mkdir -p "$work/faced" &&
    "$jdk/bin/java" -XX:TieredStopAtLevel=1 "$root/distribution/AddJava8Face.java" "$1" "$work/faced/${1##*/}" &&
    install_jar "$work/faced/${1##*/}" && cp "$1" "$mark"
}

# A cache holds classes, but neither machine code nor profiles: it then suits every processor,
# and does not steer the just-in-time compiler.
caching='-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTRecordTraining'

# Makes the cache $1 from a run of the launcher on the other arguments. Jobs run without a cache
# too, only slower, so a failure here is a warning.
train() {
  cache=$1-$jdk_version.aot
  shift
  [ -f "$lib/$cache" ] && return
  if (cd "$work" && export JDK_AOT_VM_OPTIONS="$caching" && run_launcher "$@") >"$work/log" 2>&1 </dev/null &&
    [ -f "$work/new.aot" ]; then
    mv -f "$work/new.aot" "$lib/$cache"
  else
    echo "warning: could not make $cache:" >&2
    cat "$work/log" >&2
  fi
}

jars=$2:
while [ -n "$jars" ]; do
  jar=${jars%%:*}
  case ${jar##*/} in
    picocli*.jar) install_picocli "$jar" || exit ;;
    mpi.jar | mpj.jar) install_dialect "$jar" || exit ;;
    *.jar) install_jar "$jar" || exit ;;
  esac
  jars=${jars#*:}
done

unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
# In place of the default ".": a cache cannot be made with a folder on the class path.
export CLASSPATH="$lib/gamelan.jar"
rehearsal=org.gamelan.Rehearsal
launcher_cache=
both="$rehearsal mpi.Rehearsal"
train mpiexec-rank mpiexec java -Xmx256m -XX:AOTCacheOutput=new.aot $both : $both
train mpjrun-rank mpiexec java -cp "$lib/mpj.jar" -Xmx256m -XX:AOTCacheOutput=new.aot $both \
  : java -cp "$lib/mpj.jar" $both
launcher_cache=-XX:AOTCacheOutput=new.aot
train launcher mpiexec --quiet -n 2 $rehearsal
train compiler mpiexec --quiet -n 1 "$root/distribution/Compiled.java"
touch "$lib/.built"
