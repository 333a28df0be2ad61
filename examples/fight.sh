#!/bin/sh
# Every turn of two rounds in each way, at a throwaway table. Run it from the project's folder.
set -e
UPCARD_HOME=$(mktemp -d)
export UPCARD_HOME
upcard=${UPCARD:-./run}

deal() { $upcard deal "6 goblins" "Adult Black Dragon" Lair --seed 4 --way "$1"; }

$upcard party examples/party.csv

deal order
for round in 1 2; do
  for turn in dragon Tock Lair Bram Aria Mira; do $upcard next; done
  $upcard damage "Goblin $round" 7
  $upcard flip goblins --group
  [ $round = 2 ] || $upcard next
done
$upcard end

deal chaos
for round in 1 2; do
  $upcard act Mira
  $upcard clash Mira Adult
  $upcard next
  for name in Aria Lair Bram Tock "Goblin 1"; do $upcard act "$name"; done
  $upcard flip goblins --group
  [ $round = 2 ] || $upcard next
done
$upcard end

deal interrupt
for round in 1 2; do
  # Each is higher than the last, so each cuts in, and the turns then end from the inside out.
  for name in Mira Aria Bram Lair Tock Adult; do $upcard act $name; done
  for turn in dragon Tock Lair Bram Aria Mira; do $upcard next; done
  $upcard flip goblins --group
  [ $round = 2 ] || $upcard next
done
$upcard end
