@dimensions 2
@equalLength true
@seriesLength 2
@classLabel true a b
@data
1,2:3,?:a
