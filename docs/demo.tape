# The run in the README's picture: the second half of the cavern.
20; 22 left; 22 left jump; 45 left grab; 42 left                                # rope
11 left; 42 left jump; 8 left down attack; 32 left; 8 left down attack; 44 left # pogo
19 left; 6 jump; 19; 61 left; 6 left jump; 68 left; 30                          # flip
