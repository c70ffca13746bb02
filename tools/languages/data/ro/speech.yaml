# Words that show a turn to be in this language.
common: eu | sunt | este | am | vreau | aș | dori | pot | și | să | cu | pentru | meu | mea | ce | când | unde | cum | bună | ziua | programare | mâine | astăzi | dar | română
