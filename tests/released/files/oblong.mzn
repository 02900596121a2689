% Written by kenmodel. To read an answer: kenmodel decode FILE ANSWER
% The JSON below, wrapped at 72 columns, holds the problem and the map
% of its variables: a name, the number of its first Boolean (in formats
% that have them), and the values for which that Boolean and the
% following ones stand.
% | {"version":1,"format":"minizinc","puzzle":{"version":1,"title":"oblo
% | ng","rows":2,"columns":4,"cages":[{"operation":"add","target":6,"cel
% | ls":[[1,1],[1,2],[1,3]]},{"operation":"mul","target":12,"cells":[[2,
% | 1],[2,2]]}],"uncaged":[[1,4],[2,3],[2,4]]},"variables":[["r1c1",1,[1
% | ,2,3,4]],["r1c2",5,[1,2,3,4]],["r1c3",9,[1,2,3,4]],["r1c4",13,[1,2,3
% | ,4]],["r2c1",17,[1,2,3,4]],["r2c2",21,[1,2,3,4]],["r2c3",25,[1,2,3,4
% | ]],["r2c4",29,[1,2,3,4]]]}
include "all_different.mzn";
include "table.mzn";
var 1..4: r1c1;
var 1..4: r1c2;
var 1..4: r1c3;
var 1..4: r1c4;
var 1..4: r2c1;
var 1..4: r2c2;
var 1..4: r2c3;
var 1..4: r2c4;
constraint all_different([r1c1, r1c2, r1c3, r1c4]);
constraint all_different([r2c1, r2c2, r2c3, r2c4]);
constraint all_different([r1c1, r2c1]);
constraint all_different([r1c2, r2c2]);
constraint all_different([r1c3, r2c3]);
constraint all_different([r1c4, r2c4]);
constraint r1c1 + r1c2 + r1c3 = 6;
constraint r2c1 * r2c2 = 12;
solve :: int_search([r1c1, r1c2, r1c3, r1c4, r2c1, r2c2, r2c3, r2c4], dom_w_deg, indomain_min) satisfy;
