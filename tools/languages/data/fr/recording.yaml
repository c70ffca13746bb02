# How a caller declines to be recorded. docs/recording.md explains each list.

declines: |
  (enregistrez|enregistre /pas ,|m enregistre|enregistrez moi) (pas|plus|rien) | ne (pas|plus|rien) [*] [*] <any> | sans [*] [*] <any> | (pas|plus) d enregistrement | (m|n) enregistre pas
  (arret*|stop*|cess*|coup*|desactiv*|eteign*|eteindre|interromp*|suspend*|supprim*|effac*) [*] [*] <any>
  (veux|voudrais|voulons|souhaite|desire|accepte|autorise|consens|permets|aime|aimerais|donne) (pas|plus|aucun*) [*] [*] [*] [*] [*] [*] [*] [*] <any>
  pas (d accord|envie|le droit|question|a l aise|mon (accord|consentement|autorisation)|ma permission) [*] [*] [*] [*] [*] [*] [*] <any>
  (refuse|oppose|interdis|retire|contre|me (gene|derange) (d|que)) [*] [*] [*] [*] [*] [*] [*] [*] <any>
  (prefere*|voudrais|aimerais|souhaite*|veux|demande|possible) [*] [*] [*] [*] [*] [*] (pas [etre|m] <any>|<any> pas)
objects: |
  je (refuse|m y oppose) /, | (accepte|consens) pas /(,|ca|cela) | pas d accord /(,|avec (ca|cela))
accepts: |
  (oppose|refuse|suis) pas [contre|a] [*] [*] [*] (l enregistrement|etre enregistr*) | rien contre | n (arretez|effacez|interrompez) pas [*] [*] <any> | ne (coupez|supprimez) pas [*] [*] <any> | sans (probleme|souci)

any: enregistr* | (trace de|gard*|conserv*) ma voix
