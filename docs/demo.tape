# The run in the README's picture.
30; 18 right; 26 right jump; 12 right; 24 right jump; 22 right; 24 right jump; 28 right; 24 right jump; 28 right
20 right jump; 2 right; 14 right jump; 20 right; 22 right jump; 2 right; 62 right jump; 48 right; 40
