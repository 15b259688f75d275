#!/bin/sh
# Makes, in the working directory, the files that the manual takes a reader to have.
old=tests/fixtures/format-1

printf '%s\n' kitchen office yes no stop >words.txt
echo path,label,emotion >clips.csv
while read -r word; do
  mkdir -p "clips/$word"
  for take in 1 2 3 4 5; do
    cp $old/data/left.flac "clips/$word/$take.flac"
    echo "clips/$word/$take.flac,$word,calm" >>clips.csv
  done
done <words.txt
for list in more test train; do cp clips.csv $list.csv; done
cp $old/data/right.flac meeting.flac
cp $old/speech.lsm.model words.model

cp $old/data/situations.jsonl .
printf '%s\n' word,percept cup,CUP ball,BALL >gold.csv

cp $old/data/moves.csv gestures.csv
cp $old/data/moves.csv new.csv
cp $old/intention.forks.model gestures.model
cp $old/superposition.network.model room.model

sed 's|^image: |&scenarios/maps/|; s|^origin: .*|origin: [-4, -4, 0]|' scenarios/maps/office.yaml >lab.yaml
printf '%s\n' start_x,start_y,goal_x,goal_y -2,4,13,2 >trips.csv
printf '%s\n' shoulder,elbow 0,0 0.1,0.1 0.2,0.2 0.3,0.3 0.4,0.4 0.5,0.5 >postures.csv
