@timeStamps true
@univariate false
@data
(0,1),(1,2):(0.5,3)
