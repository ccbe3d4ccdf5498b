# Fills the current folder with the keys and the configuration that all test hosts share.
set -e
mkdir ssh slurm state
echo 'hosts: files' >nsswitch.conf
{
  echo '127.0.0.1 localhost'
  echo '10.77.0.100 head'
  for number in $(seq 20); do echo "10.77.0.$number node$number"; done
} >hosts

ssh-keygen -q -t ed25519 -N '' -f ssh/host_key
ssh-keygen -q -t ed25519 -N '' -f ssh/user_key
echo "* $(cat ssh/host_key.pub)" >ssh/known_hosts
cat >ssh/ssh_config <<END
IdentityFile /etc/ssh/user_key
IdentitiesOnly yes
IdentityAgent none
GlobalKnownHostsFile /etc/ssh/known_hosts
UserKnownHostsFile /dev/null
KexAlgorithms curve25519-sha256
END
cat >ssh/sshd_config <<END
HostKey /etc/ssh/host_key
AuthorizedKeysFile /etc/ssh/user_key.pub
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
SetEnv GAMELAN_JDK_FOLDERS=/nonexistent
END

(umask 077 && head -c 128 /dev/urandom >munge.key)
echo 'CgroupPlugin=cgroup/v1' >slurm/cgroup.conf
cat >slurm/slurm.conf <<END
ClusterName=test
SlurmctldHost=head
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=/run/slurmd
TmpFS=/run
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd-%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
ReturnToService=2
MpiDefault=none
NodeName=node[1-4] CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END
