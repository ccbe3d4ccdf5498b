# The first process of a test host, in namespaces of its own. Arguments: the cluster's folder and
# the host's name. When its input ends it exits, and the kernel ends all that runs on the host.
set -e
hostname "$2"
ip link set lo up
mount -t tmpfs none /run
mount -t tmpfs none /dev/shm
mkdir /run/sshd
for name in hosts nsswitch.conf ssh slurm; do mount --bind "$1/$name" "/etc/$name"; done
[ ! -d ~/.ssh ] || mount -t tmpfs none ~/.ssh
echo ready
read -r _
