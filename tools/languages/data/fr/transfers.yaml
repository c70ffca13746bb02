answers:
  oui: passez?[- ](l[ea][- ]moi|moi( l[ea]| l'appel)?)|transf[eé]rez([- ]l[ea]| l'appel)?|j'accepte
  non: (je )?refuser?|je suis occupée?
connected: [je vous ai transféré, je vous ai transférée, j'ai transféré votre appel, vous avez été transféré, vous avez été transférée,
  votre appel a été transféré, je vous ai mis en relation, vous êtes en ligne avec, vous êtes maintenant en ligne, vous êtes en relation avec]
