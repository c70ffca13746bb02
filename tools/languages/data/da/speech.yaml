# Words that show a turn to be in this language.
common: jeg | du | vi | er | har | vil | kan | og | at | det | den | et | en | min | mit | for | med | på | til | hvad | hvornår | hvordan | hej | bestille | tid | morgen | dansk
