% 2x3
B = [1 1 -1; 1 0 1];  % a remark
