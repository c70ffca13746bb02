# What knowledge search knows of French. The English file explains each key.

stop_words:
  le la les l un une des du de d et ou mais si à au aux en dans par pour avec sans sur sous chez que qu qui quoi quel
  quelle quels quelles comment quand où combien pourquoi est sont suis êtes sommes était être ai as a avez avons ont
  avoir y il ils elle elles je j me m moi mon ma mes nous notre nos tu te t ton ta vous votre vos on se s son sa ses
  leur leurs lui ce c cet cette ces ça cela ici là ne n pas plus très trop aussi chaque quelque peut peux puis pouvez
  peuvent pourrais pourriez dois doit faut fait faites faire oui non bon ben alors donc voilà bonjour merci plaît
  pardon accord parfait super bien beaucoup veux voudrais aimerais besoin savoir dire dites demande demandais question
  information renseignement possible exactement
fillers: h?e+u+h+|b[ae]h|h+u*m+|He?um*|Euh+|Bah|Hm+
question: est-ce qu\w*|qu.est-ce|quel(?:le)?s?|comment|quand|où|combien|pourquoi|\w+-(?:vous|je|il|on)
indirect_question: (?:savoir|demand\w+|dire) s(?:i|.il)
asking: savoir|demand\w+|renseignements?|informations?|quoi
remark: je|j|mon|ma|nous|il me faut
errand: cherche|trouvez|trouve-moi|recommand\w+|réservez

faq_headings:
  question: [question]
  answer: [réponse]
  topic: [sujet, thème, catégorie, rubrique, produit]

shapes:
  address: '\d,? (?:rue|avenue|boulevard|place|chemin|allée|quai)\b'
  opening hours: '\d ?h(?: ?\d\d)? à \d'
  phone number: '\b\d{2,5}(?:[-. ]\d{2,4}){2,4}\b'
  email: '\w@\w'
  price: '[$£€] ?\d|\d ?(?:€|euros|dollars|francs)'
  discount: '\d ?% de (?:réduction|remise)'

topics:
  address: adresse situé située se_trouve où_êtes êtes_où vous_trouver
  opening hours: horaire ouvert ouverte ouvre ouvrez ouverture fermé ferme fermez fermeture
  phone number: téléphone contact contacter vous_joindre
  email: courriel email e_mail
  price: prix coût coûte coûtent tarif frais c_est_combien
  discount: réduction remise promotion rabais
  payment: paiement règlement payer_par payer_en espèces liquide visa mastercard amex carte_bancaire carte_bleue
    paypal chèque
  installments: plusieurs_fois financement mensualités échelonner
  cancellation: annuler annulation résilier résiliation préavis
  change booking: reporter décaler modifier
  reservation: réservation réserver rendez_vous
  refund: remboursement rembourser remboursé retour retourner échanger
  delivery: livraison livrer livrez livrons expédition
  tracking: suivi colis
  abroad: étranger international
  warranty: garantie garanti
  damaged: abîmé cassé endommagé défectueux
  repair: réparer réparation répare réparez
  rental: location louer
  job: emploi recrutement candidature
  log in: mot_de_passe identifiant me_connecter
  complaint: réclamation plainte
  emergency: urgence urgent
  insurance: assurance assureur mutuelle
  identification: pièce_d_identité carte_d_identité passeport
  age limit: âge_minimum quel_âge
  children: enfant bébé garderie
  seniors: senior retraité
  pets: animal animaux chien chat chiot
  accessibility: fauteuil_roulant accessible accessibilité handicap handicapé rampe
  elevator: ascenseur escalier
  parking: parking stationnement stationner garer
  bicycle: vélo
  public transport: transports_en_commun bus métro tramway
  wifi: wifi wi_fi internet
  restroom: toilettes
  smoking: fumer fumeur cigarette
  luggage: bagage valise
  lost property: perdu perdue objets_trouvés
  language: langue parlez anglais français interprète
  outdoor: terrasse extérieur
  takeout: à_emporter
  vegetarian: végétarien végétarienne végan
  allergy: allergie allergique allergène gluten
  alcohol: alcool bière vin cocktail
  gym: salle_de_sport fitness
  pool: piscine nager
  laundry: laverie blanchisserie pressing
