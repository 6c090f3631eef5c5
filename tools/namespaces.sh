#!/usr/bin/env bash
# Runs the network soak as root on Linux, with each player in a network namespace of its own:
#
#     tools/namespaces.sh GAMES [--seed N]
#
# The servers are in a third. Like machines behind routers, the players can reach only that, and not each other.
# A cut is a player's cable pulled for longer than the game waits, so that packets vanish with no word.
set -euo pipefail
cd "$(dirname "$0")/.."
python=$PWD/.venv/bin/python
name=base-contact-$$

tidy() {
  for each in servers 1 2; do ip netns delete "$name-$each"; done
}
trap tidy EXIT

ip netns add "$name-servers"
ip -n "$name-servers" link set lo up
ip -n "$name-servers" address add 10.77.0.1/32 dev lo
for n in 1 2; do
  ip netns add "$name-$n"
  ip -n "$name-servers" link add "cable$n" type veth peer name eth0 netns "$name-$n"
  ip -n "$name-servers" address add "10.77.$n.1/24" dev "cable$n"
  ip -n "$name-servers" link set "cable$n" up
  ip -n "$name-$n" address add "10.77.$n.2/24" dev eth0
  ip -n "$name-$n" link set eth0 up
  ip -n "$name-$n" route add 10.77.0.1 via "10.77.$n.1"
done

pull='cable=cable$((RANDOM % 2 + 1)); ip link set $cable down; sleep 10; ip link set $cable up'
ip netns exec "$name-servers" "$python" -m tools.soak_network "$@" --servers 10.77.0.1 --cut "$pull" \
  --host "ip netns exec $name-1 $python" --guest "ip netns exec $name-2 $python"
