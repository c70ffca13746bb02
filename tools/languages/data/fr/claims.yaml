# The keys are explained in ../en/claims.yaml.
actions:
  book:
    verb: (r[ée]serv|command|achet|achèt|lou|planifi|programm)(er|ez|e)|inscrire|prendre (un )?rendez-vous
    noun: réservations?|commandes?|achats?|inscription
    participle: (réserv|command|achet|lou|planifi|programm|fix){e}|inscrite?s?
  pay:
    verb: pay(er|ez|e)|paie|régl(er|ez)|débiter|prélever|verser
    noun: paiements?|règlement|prélèvement|transaction|versement
    participle: (pay|régl|débit|prélev|vers|factur){e}|reçu(?= \w+ paiement)
  refund:
    verb: rembours(er|ez|e)
    noun: remboursements?
    participle: (rembours|crédit){e}
  transfer:
    verb: transf[ée]r(er|ez)|transfère|vir(er|ez)
    noun: virements?|transferts?
    participle: (transfér|vir){e}
  send:
    verb: r?envoy(er|ez)|envoie|expédier|transmettre
    participle: (envoy|renvoy|expédi|notifi){e}|transmise?s?
  cancel:
    verb: (annul|résili)(er|ez|e)
    noun: annulation|résiliation
    participle: (annul|résili){e}
  remove:
    verb: (supprim|retir|enlev|bloqu|désactiv)(er|ez|e)
    participle: (supprim|retir|enlev|bloqu|désactiv){e}|suspendue?s?
  change:
    verb: (chang|modifi|déplac|report|décal|échang|remplac)(er|ez|e)|mett(re|ez|e) à jour|renouveler
    noun: changements?|modifications?|échange
    participle: (chang|modifi|déplac|report|décal|échang|remplac|renouvel|réinitialis){e}|mise?s? à jour
  add:
    verb: (ajout|attribu|activ|enregistr)(er|ez|e)|émettre
    participle: (ajout|attribu|activ|appliqu|enregistr){e}|émise?s?
  note:
    verb: noter
    participle: (?<=ai )noté
  verify:
    verb: v[ée]rifier|authentifier|identifier
    noun: identité|vérification|authentification
    participle: (vérifi|authentifi|identifi){e}
  any:
    verb: faire|faites|effectu(er|ez|e)|créer|pass(er|ez)|valid(er|ez|e)|traiter
    participle: |-
      (confirm|effectu|trait|valid|termin|finalis|lanc|cré|accept|approuv|réalis|pass){e}|(?<!à )(?<!en )faite?s?|procédé|
      soumise?s?|prise?s? en compte|pris(?= (votre |le |un )?rendez-vous|\W*$)|réussie?s?
e: ée?s?
looks_up: obtenir|chercher|rechercher|consulter|lister|voir|lire|calculer

adverb: bien|déjà|maintenant|désormais|aussi|également|donc|tout|correctement|officiellement|toujours|actuellement
by_speaker: (j'ai|je (vous |te |les |l')+ai|nous (vous |les |l')*avons)( {adverb})*\s
happened: (a|ont|avez)( {adverb})* été( {adverb})* |(vient|viennent) d'être\s
is_so: (est|sont|êtes|es|voilà)( {adverb})*\s
and_also: ^({adverb} )*
after_headline: $|avec succès|pour
went_through: (je viens|nous venons) d(e|')|a( bien)? (abouti|réussi)|j'ai pu
all_set: tout est (bon|prêt|en ordre|réglé)|c'est tout bon
under_way: (est|sont) en route
enjoy: profitez(?! (bien )?de (votre|la) (journée|soirée))
failed: |-
  (je n'ai|nous n'avons|n'a|n'ont) pas (pu|réussi|abouti)|a échoué|a été (refus|rejet){e}|
  n'est pas pass{e}|impossible de
trouble: erreur|échec|échoué|refus{e}|rejet{e}|impossible|indisponible|invalide|insuffisante?s?|épuis{e}

negation: ne|n'|pas|jamais|rien|aucune?|ni|sans
not_yet: \w+r(a|ont|ai|ons|ez|ait|aient)|va|vais|allons|peut|peux|pouvez|doit|devez|faut|presque|voulez|souhaitez|soit|soient
reported: (vérifier|confirmer|voir|assurer) (que|si)|dites|avez dit|pense|crois|signifie|qui|normalement
condition: |-
  si(?! vous avez (besoin|d'autres|des questions))|s'il(?! vous plaît)|quand|lorsqu(e|')|une fois|dès|
  après|avant|tant que|à condition|à moins|sous réserve|en cas
not_an_action: qu(e|')|une (erreur|recherche)|la recherche|(vérifi|consult|trouv|retrouv|regard)er
habit: chaque|automatiquement|mensuellement|sous \w+ jours|dans les|uniquement|tous les
tag_question: n'est-ce pas|c'est (bien )?(ça|cela|exact)|non
opens_question: ^(est-ce|quel\w*|quand|comment|avez-vous)

just_now: maintenant|désormais|viens|vient|avec succès
another: (une? (autre|deuxième|seconde?|troisième)|encore une?|une? de plus)(?! (question|chose))
from_before: déjà|toujours|actuellement|précédemment|hier|il y a|derni(er|ère)|désolée?|malheureusement|vois
personal: votre|vos|ton|ta|tes|vous|c'|cela|ça|tout|il|elle
message: e-?mail|mail|courriel|message|sms|texto|confirmation|reçu|lien|code|lettre|courrier|copie|rappel|détails

joins_clauses: je (vous )?(confirme|informe) qu(e|')|et|mais|car|parce que|cependant
preposition: à|pour|de|du|d'|en|dans|avec|par|sur|chez|vers
small_words: |-
  au|aux|le|la|les|l|un|une|des|d|votre|vos|ton|ta|mon|ma|mes|je|j|nous|vous|il|elle|c|ce|cet|cette|ça|cela|
  que|qu|est|sont|êtes|ai|a|ont|avons|avez|été|et|ou|mais|ne|n|pas|oui|non|merci|parfait|voilà|veux|voudrais|
  souhaitez|voulez|nouve\w+|succès|viens|{adverb}|{preposition}|{from_before}
abbreviation: m|mme|mlle|dr|av|n

proposes: |-
  (voulez|souhaitez|confirmez|désirez)-vous|(puis|dois)-je|vous (voulez|souhaitez|confirmez)|confirmer|
  est-ce (correct|exact|bien)|(correct|exact|ça|cela|d'accord|convient)(?= ?\?)
agrees: |-
  oui|ouais|d'accord|exact|exactement|parfait|correct|c'est (bien )?ça|allez-y|volontiers|ok|bien sûr|
  je confirme
declines: ^non|pas (maintenant|encore)|c'est tout|ce sera tout|rien d'autre|au revoir
asks_about_past: déjà|quand|quel\w*|combien|où|avez-vous|a été|pas

amounts:
  price: prix|coûte(nt)?|coût|tarif
  fee: frais|commission
  total: total|sous-total
  balance: solde
  due: devez|dû|dette
  payment: paiements?|mensualité|payer
  refund: remboursement
  amount: montant|somme|acompte|taxe|plafond
roughly: environ|à peu près|près de|presque|autour de|vers
bound: plus de|moins de|au moins|au plus|entre|avant( le)?|après( le)?|à partir d[eu]
general_talk: généralement|en général|habituellement|souvent|en moyenne|par exemple|disons|supposons
offers: peux|pouvez|pourr\w+|pouvons|que diriez-vous|si|recommande|conseille|propose
worked_out: |-
  (moins|plus) (les?|la|des) [^\d,]+,? (soit|donc|cela fait|ça fait)\s
computed: |-
  intérêts?|taxes?|pourboire|remise|suivante?|
  tota\w+|en tout|ensemble|plus|moins|différence|rest\w+|supplément\w*|économ\w+|chacune?|chaque|
  les deux|moitié|après|compris|nouveau solde|rembours\w+|ser(a|ait)|fait|par an
available: j'ai|nous avons|il y a|disponibles?|libres?
relative_day: prochaine?|derni(er|ère)|fin d[eu]
time_zone: votre heure|heure locale|utc|gmt
reference: référence|confirmation|code|numéro
