#!/bin/sh
# Runs a program for MPJ Express as the ranks of an MPI job.
self=$(readlink -f "$0")
root=${self%/*/*}
. "$root/libexec/common.sh"
launch mpjrun "$@"
