# Words that show a turn to be in this language.
common: já | jsem | je | mám | chci | chtěl | chtěla | bych | můžu | se | na | že | jak | kdy | kde | můj | pro | ale | dobrý | den | objednat | zítra | dnes | česky
