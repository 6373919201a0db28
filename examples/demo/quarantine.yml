- test: rounds half a cent up
  when: rounded down
  reason: prices are floats until the move to whole cents
