# Words that show a turn to be in this language.
common: minä | mä | olen | on | haluan | haluaisin | voinko | voitko | ja | että | se | tämä | minun | mitä | milloin | missä | miten | hei | varata | ajan | huomenna | tänään | suomea
