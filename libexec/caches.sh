# Makes the start-up caches. It is sourced after common.sh, once a JDK has been found.

# Makes the cache named $1 in the folder $2, unless it is there, from a short job that runs in the
# folder $work. If that fails, $work/log says why.
make_cache() {
  [ -f "$2/$1-$jdk_version.aot" ] && return
  (
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS SLURM_JOB_ID
    # The user's settings are for their own job, and one that is wrong must not cost the cache.
    for setting in $(env | sed -n 's/^\(GAMELAN_[A-Za-z0-9_]*\)=.*/\1/p'); do unset "$setting"; done
    # In place of the default ".": a cache cannot be made with a folder on the class path.
    export CLASSPATH="$root/lib/gamelan.jar"
    # A cache holds classes, but neither machine code nor profiles: it then suits every processor,
    # and does not steer the just-in-time compiler.
    export JDK_AOT_VM_OPTIONS='-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTReplayTraining'
    caches=$2
    cd "$work" && rehearse "$1"
  ) >"$work/log" 2>&1 </dev/null && mv -f "$work/new.aot" "$2/$1-$jdk_version.aot" 2>>"$work/log"
}

rehearse() {
  record=-XX:AOTCacheOutput=new.aot
  rehearsal=org.gamelan.Rehearsal
  both="$rehearsal mpi.Rehearsal"
  mpj=$root/lib/mpj.jar
  launcher_cache=
  case $1 in
    mpiexec-rank) run_launcher mpiexec java -Xmx256m $record $both : $both ;;
    mpjrun-rank) run_launcher mpiexec java -cp "$mpj" -Xmx256m $record $both : java -cp "$mpj" $both ;;
  esac
  launcher_cache=$record
  case $1 in
    launcher) run_launcher mpiexec --quiet --profile profile.html -n 2 $rehearsal ;;
    compiler) run_launcher mpiexec --quiet --profile profile.html -n 2 "$root/libexec/Compiled.java" ;;
  esac
}

# Makes the named caches in the user's folder $caches. Jobs run without them too, only slower, so
# a command neither waits for another that is making them, nor tries again soon after a failure.
make_users_caches() (
  umask 077
  work=$caches/work
  mkdir -p "$caches" 2>/dev/null || exit 0
  find "$work" -prune -mmin +10 -exec rm -rf {} + 2>/dev/null
  mkdir "$work" 2>/dev/null || exit 0
  trap 'rm -rf "$work"' EXIT
  trap 'exit 130' HUP INT TERM
  [ -t 2 ] && echo "${0##*/}: preparing for quick starts, in $caches; this is needed once." >&2
  for name; do
    if lacks_cache "$name" && ! make_cache "$name" "$caches"; then
      mv -f "$work/log" "$caches/$name.failed" 2>/dev/null || break
    fi
  done
)
