# Words that show a turn to be in this language.
common: ako | ko | ang | ng | mga | sa | gusto | kailangan | pwede | ba | ano | kailan | saan | paano | magandang | umaga | bukas | ngayon | pero | tagalog
