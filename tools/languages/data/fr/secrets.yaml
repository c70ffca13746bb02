# See the English file for what each key is for.
topics:
  card_number:
    [numéro de carte, numéro de la carte, numéro de votre carte, numéro de ma carte, numéros de la carte,
     numéros de votre carte, seize chiffres, 16 chiffres]
  card: [carte, cb]
  security_code:
    [cryptogramme, code de sécurité, code de vérification, trois chiffres, 3 chiffres, au dos, au verso, code secret,
     code confidentiel, code d accès]
  national_id:
    [sécurité sociale, sécu, nir, insee, carte vitale, carte d identité, pièce d identité, numéro fiscal,
     numéro national, registre national, assurance sociale, avs, passeport]
  password: [mot de passe, question secrète, réponse secrète]
  birth: [naissance, suis né, suis née, vous né, vous née, né le, née le, né en, née en, anniversaire]
  name: [nom, prénom, vous appelez vous, lieu de naissance, ville]
  email: [courriel, mail, adresse mail, adresse e mail, adresse email]
  postcode: [code postal]
  phone: [téléphone, portable, joindre, joignable, rappeler, rappelez, appelez, appeler, mon numéro, votre numéro]
  reference: [commande, réservation, référence, facture, dossier, suivi, colis, billet, vol, article, produit]
  account: [compte, contrat, numéro client, numéro de client, adhérent, carte cadeau, carte de fidélité]
  address: [adresse, j habite, rue, appartement, chambre]
  amount: [montant, combien, solde, prix, payer, payé, quantité]
  ending: [se terminant par, se termine par, finissant par, quatre derniers]
  schedule: [rendez vous, livraison, quelle heure, quel jour]
  message: [dites lui, transmettre]
  again: [répéter, répétez, à nouveau, encore une fois, la suite, suivants, ne correspond pas]
figure_arguments: [numéro]
introductions: [je suis, c est, je m appelle, ici, monsieur, madame]
inside_numbers: [lettre, clé]
is: [est]
