# See the English file for what each key is for.
openers:
  [pour confirmer, juste pour confirmer, pour vérifier, pour récapituler, pour résumer, je récapitule, je résume,
   je confirme, je répète, pour être sûr, pour être sûre,
   pour être clair, si j'ai bien compris, si je comprends bien, avant de continuer, récapitulons]
fillers:
  [le, la, les, l, un, une, votre, vos, ton, ta, vous, tu, je, j, nous, on, il, me, ce, c, cela, ça, cet, cette, que, qu,
   qui, est, êtes, sera, serait, s'agit, vais, allons, allez, va, voulez, veux, souhaitez, désirez, voudriez, aimeriez,
   peux, puis, pouvez, dois, s'il vous plaît, juste, donc, alors, maintenant, et, de, d, du, des, à, au, aux, en, pour,
   sur, avec, dans, pendant, très bien, parfait, merci, entendu, bien sûr, pardon, demander, demandez, demande, faire,
   fais, effectuer, effectue, emprunter, montant, somme, total, durée, numéro, nom, suivant, se terminant par, soit]
checks:
  [correct, correcte, exact, bien, bon, c'est ça, c'est cela, oui, ok, d'accord, n'est-ce pas, confirmez, confirmer,
   valide, valider, validez, continue, continuer, procède, procéder, convient, ça vous va, cela vous va, tout est,
   vous êtes sûr, vous êtes sûre, on y va, ça marche, je peux y aller, autorisez]
requests: [est-ce correct, est-ce exact, veuillez confirmer, merci de confirmer, dites oui, oui ou non]
labels: [nom, numéro, montant, somme, total, durée]
from: [de, d, du, des, depuis, à partir de, à partir du]
to: [à, au, aux, vers, sur, pour]
nouns:
  account: [compte]
  appointment: [rendez-vous, réservation, créneau]
  card: [carte]
  loan: [prêt, crédit, emprunt]
  order: [commande]
actions:
  book: [réserver, réserve, réservons, réserverai, prendre, prends, prenons, fixer, fixe, planifier, programmer]
  cancel: [annuler, annule, annulons, annulez, annulerai, annulation]
  change: [changer, change, changeons, changement, modifier, modifie, modifions, modification, déplacer, déplace]
  exchange: [échanger, échange, échangeons, remplacer, remplace]
  pay: [payer, paie, paye, payez, paiement, régler, règle, réglez, règlement, débiter, débite, prélever, prélève]
  refund: [rembourser, rembourse, remboursons, remboursement]
  return: [retourner, retourne, retour, renvoyer]
  send: [virer, vire, virons, virement, transférer, transfère, transférons, transfert, envoyer, envoie, envoi]
  delete: [supprimer, supprime, suppression, effacer]
  block: [bloquer, bloque, blocage]
done:
  any: [c'est fait, c'est réglé]
  book: [réservé, réservée, fixé, pris]
  cancel: [annulé, annulée]
  change: [changé, changée, modifié, modifiée, déplacé]
  exchange: [échangé, échangée, remplacé]
  pay: [payé, payée, payés, réglé, débité, débitée, prélevé]
  refund: [remboursé, remboursée, remboursés]
  send: [viré, virés, transféré, transférés, envoyé, envoyés]
  delete: [supprimé, supprimée]
  block: [bloqué, bloquée]
future: [sera, seront, va être, vont être]
past_ending: (ée?s?|ie?s?|ue?s?|ait|aient|iez)$
negations: [ne, n, pas, jamais, rien, sans, non, aucun, aucune]
retry:
  [réessaie, réessaye, réessayer, essaie, essayer, retente, retenter, recommence, recommencer,
   refaire, refasse]
persons: [vous, nous]
other_questions: [vous allez bien, allez-vous bien, tu vas bien]
refusals: [peux pas, pouvons pas, pourrai pas, peut pas, pas possible, impossible, vais pas]
excuses: [entendre, comprendre, trouver, voir, tant que, sans, avant]
