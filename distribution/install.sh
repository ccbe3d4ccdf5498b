#!/bin/sh
# Fills lib with the built jars, and makes the start-up caches that go with them.
# Arguments: the JDK, and the class path of the jars. Files are replaced by renaming, so that
# running jobs keep the old ones.
self=$(readlink -f "$0")
root=${self%/*/*}
. "$root/libexec/common.sh"
. "$root/libexec/caches.sh"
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

# Jobs run without a cache too, only slower, so a failure here is a warning.
for name in mpiexec-rank mpjrun-rank launcher compiler; do
  if ! make_cache $name "$lib"; then
    echo "warning: could not make the cache $name:" >&2
    cat "$work/log" >&2
  fi
done
touch "$lib/.built"
