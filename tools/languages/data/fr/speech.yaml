# What an utterance does. docs/languages.md explains each list. Those of answers.yaml can be named here.

# Words that show a turn to be in this language.
common: |
  le | la | les | des | que | qu | et | en | un | une | est | suis | sont | pour | par | avec | mon | ma | mes | votre | je | j | vous | nous | il | on | me | ce | ca | au | a | mais | comment | quand | ou | quel | quelle | combien | tres | plus | pas | ne | ai
  veux | voudrais | aimerais | besoin | peux | pouvez | avez | faire | changer | annuler | reserver | prendre | payer | savoir | parler | parlez | francais | aide
  bonjour | bonsoir | merci | plait | oui | bien | accord | tout | rendez | commande | hui | demain | semaine | heure | heures | nom | appelle | lundi | mardi | mercredi | jeudi | vendredi

# The caller.
listening: je vois | je comprends | ah bon | alors | prenez votre temps | rien ne presse | j'attends | je patiente | je suis la | haha* | <please> | monsieur | madame | euh | hum | hm* | mm | mmm* | ah | oh | bah | ben
asks_to_wait: |
  (pouvez vous|vous pouvez|pourriez vous) (patienter|attendre) [<moment>] | (il me faut|j'ai besoin d) <moment> | ne raccrochez pas | on (sonne|frappe) [a la porte] | [il y a] quelqu'un a la porte | j'ai un (autre|double) appel
  ((laissez|laisse) moi|je vais|je dois) [aller] (chercher|prendre|trouver|recuperer) (mon|ma|mes|le|la|ca) [*] [*] [*] | (je|le temps que je) [le|la] (cherche|trouve|retrouve) [(mon|ma|mes|le|la) * [*]]
hold_announcement: |
  votre appel est [tres] important | (veuillez rester|merci de rester|restez) en ligne | (va|allons) (prendre votre appel|vous repondre|donner suite) | tous nos (conseillers|agents|operateurs) | (mis|mise|mets|met) en attente | merci de patienter
vocative: |
  , (cheri|cherie|mon cheri|ma cherie|ma puce|les enfants|les garcons|les filles|maman|papa|mamie|papi) /(, *|pose|arrete*|viens|venez|descends|tais|taisez|tu peux|eteins|je suis|laisse)
aside: |
  (pas vous|pas a vous) /, | (parlais|parle) (pas a vous|a (mon|ma|mes)) | [ne] vous parlais pas | je suis au telephone /, | (tais toi|taisez vous|chut) | (pose|lache) ca | descends de la | [ne] touche pas a ca
  (baisse|eteins) (la tele|la musique|le son) | (ouvre|ferme|va ouvrir) la porte | (va|file) (dans ta chambre|au lit) | laisse (ton frere|ta soeur)
addresses: |
  (je (voudrais|veux|voulais|souhaite|souhaiterais)|j'aimerais|j'ai besoin) * | (j'appelle|je vous appelle) (pour|parce|au sujet) | j'ai (une question|un probleme) | (pouvez|pourriez|avez|acceptez|etes) vous | vous (pouvez|pourriez|avez|etes ouvert*) | puis je
  (quel|quelle|quand|ou) est (mon|ma) | combien (coute|ca coute|je dois) | a quelle heure | comment (faire|je peux) | dites moi | (mon|ma) (compte|commande|rendez vous|reservation|solde|facture)
# What transcribers write for noise or music.
invented: |
  merci d'avoir regarde [cette video|la video] | abonnez-vous [a la chaine] | (sous-titres|sous-titrage) [*] [*] [*] [*] [*] [*] [*] [*] [, org] | musique | applaudissements

# The agent.
acknowledgement: |
  <thanks> [de (patienter|votre patience)|d'avoir patiente|pour votre patience] | bien (sur|entendu) | d'accord | entendu | okay | [tres] bien | parfait | certainement | absolument | tout a fait | compris | je (comprends|vois) | c'est note | avec plaisir | volontiers
  (pas de|aucun) (probleme|souci) | bonne question | excellent | super | bon | alors | donc | et | maintenant | d'abord | <please> | desole* [pour l'attente] | (monsieur|madame) [*] | ah | euh | hum
holding: |
  [(donnez|laissez|accordez) moi|[veuillez] patienter|patientez|attendez|(cela|ca) (prendra|va prendre)|j'en ai pour|encore] <moment> | veuillez patienter | patientez | ne quittez pas | restez en ligne | tout de suite | je reviens [vers vous] tout de suite | j'y suis presque | voyons [voir] /,
  je m'en occupe toujours
work: |
  verifi* | regard* | cherch* | recherch* | consult* | voir | jet* un (oeil|œil|coup) | reserv* | annul* | modifi* | chang* | deplac* | mettre | mets | trait* | calcul* | envo* | transf* | enregistr* | confirm* | faire | occup* | proced* | lanc* | retrouv*
promise: |
  (je vais|nous allons|(laissez|laisse) moi|permettez moi (de|d)|je dois|je suis en train (de|d)) [juste|d'abord] [vous|m'en|m] [le|la|l|les] <work>
  [le temps que|pendant que] (je|j) [vous] [le|la|l] (verifie|regarde|cherche|recherche|consulte|calcule|lance|procede) | je m'en (occupe|charge) | je m'occupe | le temps de <work>
not_now: demain | plus tard | la prochaine fois | des (que|qu) | une fois | (quand|lorsque) vous | si vous (le souhaitez|voulez|me) | (dans|sous|d'ici) * (heures|jours|semaines) | un (rappel|mail|email|e mail|courriel|sms) | par (mail|email|e mail|courriel|sms|courrier)
states: est | sont | vous avez | il y a | coute | indique | j'ai trouve | s'eleve
embeds: si | s | que | qu | quand | ou | quel* | comment | combien | pendant
asks: (pouvez|pourriez) vous | puis je | (dites|indiquez) moi | veuillez (me|m|confirmer|indiquer) | besoin de votre
neutral: pour demain | <weekday> , /(<figure>|le) | <figure> , /(<figure>|a)
weekday: lundi | mardi | mercredi | jeudi | vendredi | samedi | dimanche
lookup: verifi* | regard* | cherch* | recherch* | consult* | voir | voyons | moment | instant* | seconde* | minute* | patient* | attend* | quittez

# Either.
farewell: |
  au revoir | adieu | bye | a (bientot|plus tard|la prochaine|demain|tres bientot|tout a l'heure) /, | prenez soin de vous | au plaisir | bon (voyage|week end|weekend|apres midi)
  (bonne|belle|excellente|agreable) [fin (de|d)] (journee|soiree|nuit|semaine|continuation|apres midi)
sign_off: |
  (merci|remercie) ((de|pour) votre (appel|temps)|d'avoir appele|de nous avoir (appele*|contacte*)) [*] [*] [*] [*]
  [merci] [,] (vous aussi|a vous aussi|de meme|pareillement|vous de meme)
not_farewell: |
  dire au revoir
  [ne] dites pas au revoir
