# How callers answer a read-back. docs/languages.md explains the notation and each list.

spellings:
  okay: ok | okey | oké | o k
  je suis: chuis | j'suis
  je sais: chais
  s il vous plait: svp | siouplait | sil vous plait
  s il te plait: stp | sil te plait

# Parts of phrases.
very: tres | tout | tout a fait | totalement | completement | absolument | parfaitement | vraiment | bien | super | exactement | entierement | assez | plus que | trop | ben
good: |
  bien | bon | bonne | correct | correcte | corrects | exact | exacte | exactes | parfait | parfaite | juste | vrai | okay | super | genial | excellent | impeccable | impec | nickel [chrome] | top | ideal | formidable | magnifique | merveilleux | cool | extra | beau | en ordre | conforme | valide | note | entendu | d'accord | tiguidou | au poil | raisonnable
it: ca | cela | tout [ca|cela] | ce | c | les (informations|infos|details) | la date | l'heure | le montant
is: c'est | (ca|cela|tout|ce) (est|sera|serait|semble|parait|a l'air|me semble|me parait|m'a l'air)
end: ", | ? | merci | s'il | et | oui"
plain_yes: oui | ouii* | ouais | ouaip | ouai | oue | voui | vi | yes | yep
as_it_is: (c'est|tout est) [tres] (bon|bien|parfait|correct|ca) | ca (va|me va|ira) | allez y | rien a changer | pas de (probleme|souci|changement*) | aucun (probleme|souci|changement)
moment: "[juste] (un|une|deux|quelques) [petit|petite] (moment|instant*|seconde*|minute*|sec)"
fault: |
  probleme* | erreur* | souci* | inconvenient* | objection* | doute* | faute* | trouble | lezard | mal
relative: fils | fille | enfants | femme | mari | epouse | epoux | conjoint* | mere | pere | frere | soeur | sœur | ami | amie | patron
verb: |
  est | sont | etait | etaient | a | ont | va | vont | sera | arrive | vient | habite | fait | m | se | s
  me | nous | ai | suis | vais | fait | faut | sera | peut | veut
receipt: recu | confirmation | rappel | copie | message | mail | email | e mail | courriel | facture | lien | sms | texto | justificatif | etiquette
please: s'il (vous|te) plait | je vous (prie|en prie)

yes: |
  <plain_yes> | si /(,|si|c'est (ca|bon)) | bien (sur|entendu|evidemment) [que oui] | evidemment | certainement | absolument | exactement | exact | correct | tout a fait | parfaitement | parfait | effectivement | en effet | affirmatif | positif | precisement | naturellement | assurement | carrement | totalement | completement | clairement | forcement | definitivement | pour sur | grave
  d'accord | d'acc | dac | entendu | volontiers | avec (plaisir|joie) | sans (hesiter|hesitation|aucun doute|faute) | confirme | confirmee | valide | accepte | approuve | vendu | adjuge | marche conclu | banco | tope la | bingo | feu vert | [a] cent pour cent | 100 % | mm hm* | mhm* | hum hum | hm hm | han han | mets en | tout juste | tout bon | voila
  (je|j|on|nous) [vous] [le|la|l] (confirme|confirmons|valide|validons|accepte|acceptons|approuve|autorise|consens|signe) | jaccepte | je (veux bien|prends|le prends|la prends) /<end> | je suis [<very>] (d'accord|partant*|sur /<end>|sure /<end>|certain*|pour /<end>|preneu*) | (je vous donne|vous avez) (mon (accord|autorisation|feu vert)|le feu vert|raison|tout (bon|compris|juste)|bien (compris|note))
  allez y | vas y | allons y | on y va | y aller | c'est parti | foncez | fonce | go | procedez | proceder | continuez | continuer | poursuivez | (faites|fais|faisons|faire) [le|ca|donc|comme ca] /<end> | faites | le faire | on (fait|part) (ca|comme ca|la dessus|sur ca) | validez | valider | confirmez | confirmer | lancez | lancer | envoyez /<end>
  <is> [<very>] [<very>] <good> | c'est [<very>] [<very>] (ca|cela) [meme] | c'est [bien] (celui|celle) (la|ci) | c'est [bien] (le bon|la bonne|lui|elle|le cas) | c'est (un oui|oui) | tout (va bien|y est|colle|est la) | <good> pour (moi|nous)
  (ca|cela|tout) [me|nous] (va|ira|irait|convient|conviendra|conviendrait|marche|roule|colle|fonctionne|joue|plait|correspond|le fait|fait l'affaire|fait mon affaire) [[<very>] (bien|parfaitement)] | (me|nous) (va|convient) [[tres] bien|parfaitement] | (ca|cela) (m|nous) arrange | ca a du (bon sens|sens)
  [c'est] [<very>] ce (que|qu) (je|j|on|il me) [ai|a|avais] (veux|voulais|demande|souhaite|souhaitais|dit|faut|fallait|cherchais) | [la|ma] reponse est oui | [je vous ai|j'ai] [deja] dit oui | je dis oui | (j'en ai|j'ai) bien peur | helas oui
  pourquoi pas [?] | je [ne] vois pas pourquoi pas | (aucun|pas de) changement* | (aucune|pas d') objection | [il n'y a|y a] rien a (changer|modifier|redire|corriger|ajouter|signaler) | je n'y vois (pas d'|aucun) inconvenient
  envoye | enweye | aweille | awaye | en avant | roulez [jeunesse] | feu /, | allez (hop|zou|go) | hop | on (y va|fonce|valide|lance|confirme|signe|est bons|est bon|est d'accord) | (je|j) [y] (marche|fonce|suis partant*|adhere|acquiesce) | (vous y etes|vous l'avez dit|dans le mille|en plein (ca|dans le mille)) | c'est (en plein|pile|pile poil|exactement|precisement|bien) (ca|cela) | (celui|celle) (la|ci) [meme] /, | (le|la) meme /, | et comment /, | comment donc | (oh|ah) que oui | que oui | pour sur | bien sur que oui | sans (conteste|nul doute|l'ombre d'un doute|reserve|plus attendre) | indubitablement | incontestablement | certes | bien volontiers | de bon (coeur|cœur) | (ca|cela) va (de soi|sans dire) | bon pour accord | lu et approuve | accord (donne|conclu) | accorde | affaire conclue | faites (le necessaire|ce qu'il faut|vous plaisir) | (executez|effectuez|finalisez|traitez) [le|la] | je ne dis pas non | (ce n'est|c'est) pas de refus
  ni plus ni moins | (je n'aurais|j'aurais|on ne peut|on peut) pas (mieux dit|dit mieux|mieux dire|dire mieux) | on ne peut (mieux|plus (d'accord|exact|juste|clair)) | (je ne demande|je demande) pas mieux | mot pour mot | a la lettre | qu'est ce (qu'on attend|que vous attendez) [?] | je [ne] (suis pas contre|m'y oppose pas|dis pas non) | vous [ne] vous trompez pas | (c'est|j'ai) [tout] decide | ma decision est prise | sans regret* | je [ne] changerai pas d'avis | non [,] (pardon|enfin|je veux dire|attendez) [,] [je veux dire [,]] (oui|si) ,
  avant que je [ne] change d'avis | c'est [bien] l'idee | vous m'avez [bien] entendu
  comme vous (dites|l'avez dit) /, | faisons (cela|ainsi) | rien a dire | c'est good | je suis (okay|bon avec ca|pour) /<end> | vous avez vu juste | va pour [ca|cela] | tout (baigne|roule|concorde|correspond) | avec (grand|le plus grand) plaisir | que demander de (plus|mieux) [?] | je n'en demande pas plus
  c'est (la|bien la) (que j'habite|qu'on habite) | c'est [bien] (chez moi|mon adresse|ma carte|mon compte|la bonne *|le bon *) /, | (occupez vous en|je vous laisse faire|faites comme ca|faites moi ca|on fait comme ca) | (ca|cela) (m|nous) (arrange|irait) [bien|beaucoup|mieux] | rien a (corriger|reprendre) | vous pouvez y aller | (ca|cela) tombe [tres] bien | tout est (bon|exact|juste|en regle|okay)
  (tres bien|super|genial|impeccable|impec|nickel|excellent|formidable|magnifique) /, | il [ne] manque rien | (ca|cela) (m|nous) (aide|depanne|soulage) [bien|beaucoup]
  (c'est|ce sera|ca sera) (beaucoup|bien|nettement|tellement|quand meme) <better> [pour (moi|nous)] /<end> | c'est plus (pratique|simple|commode) | c'est pour (ca|cela) que (j'appelle|je vous appelle|j'appelais) | (partons|on part) la dessus | bien oblige* | qu'on en finisse | finissons en
okay: |
  [<very>] <good> | soit | allez /, | ca /, | compris | c'est compris | <please> /, | je (pense|crois) que oui | bien recu | je (veux|le veux) /, | vous pouvez /, | j'aimerais bien /,
  (pas de|aucun|sans|[il n'y a|y a] pas de) (probleme*|souci*|trouble|lezard)  | ca [ne] me derange pas
  (c'est|ce sera|ca me va|ca me convient|ca m'arrange|ca ira) [bien|beaucoup] mieux | (bien|beaucoup) mieux | je prefere /(,|ca) | certain | sur /, | sur et certain | pile [poil] | au top | royal | chouette | dacodac | okidoki | a l'aise | tranquille | no (problem|problemo|souci|stress) | y a pas de mal | c'est (tout bon|pas faux|dit|regle|parfait de meme|beau de meme|ben beau) | ca (baigne|gaze|boume) | ca me botte | bon ben okay | ma foi oui | tip top | de meme /,
  [[il] [n] y a|je [ne|n] [y] (vois|ai)|j'ai] (pas (de|d)|aucun*) <fault> | [il] [n] y a rien (de faux|qui cloche|d'anormal) | (ah|oh|mais) [,] [oui [,]] bien sur | (ah|oh) [,] parfait | [je] [n] (ai|j'ai) pas [vraiment|trop] le choix | pas le choix | (s'il|puisqu'il|quand il) [le] faut | [il] faut bien | tant pis
  (m|nous) arrange [bien|mieux] /,
  (je serai la|on sera la) | a (lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|demain) [alors|donc] /, | c'est ce qui est (ecrit|marque|indique) | [c'est] pas (mal|cher) /,
  je (le|me le) note /,
  comme (convenu|prevu|d'habitude|annonce) /,

no: |
  non | nan | nope | negatif | pas (du tout|question|vraiment|encore|maintenant|tout a fait|exactement) | hors de question | surtout pas | jamais de la vie | pantoute | que nenni
  (laissez|laisse) [tomber|faire] | oubliez | oublie | stop | (arretez|arrete) /tout | je refuse | je passe /, | sans facon | ca ira /, merci | je [ne] veux (pas|plus) (annuler|changer|payer|resilier) | mais bien sur /, et
correction: |
  sauf | excepte | a part | hormis | en fait | finalement /(non|je prefere|je (garde|reste|viens|veux|vais)) | a l'envers | l'inverse | le contraire | en revanche | quoique | seulement /,
  faux | fausse | incorrect* | inexact* | erreur | tromp* | mal (compris|entendu|note) | corrig* | correction | rectifi* | oups | (reflexion faite|tout compte fait) | plaisante | blague | je (voulais|veux) dire | j'ai (dit|demande) | j'avais (dit|demande) | (devrait|doit|devait) etre | il (faudrait|faut) que ce soit
  et si | (rajout*|ajout*) | (comme|tel) (c'est|c'etait|quel|avant) /,
  (deux|trois) fois /, | en double | ben voyons | et puis quoi | tant que vous y etes /, | je reste (comme|sur|avec|chez|au) | suspend* | en pause | a partir d*
  (le probleme|le souci|le truc) [,] c'est | vous (revez|plaisantez|rigolez|etes (fou*|malade*)|vous (moquez|foutez)) | dans (vos|tes) reves | et puis quoi encore
  (sers|utilise|utilisons|regarde|veux|besoin|vais) (encore|toujours) | deja (paye|regle|annule|resilie|change|fait ca) | (je (croyais|pensais)|on m'avait dit|on m'a dit) (que|qu) | je voulais (juste|seulement) | je reste [alors] /, | pas (autant|cette somme|assez d'argent) | (parait|semble) (beaucoup|cher|bizarre|eleve) /, | en (deux|trois|plusieurs) fois
  manque | (ah|oh) [,] (zut|mince|merde|flute|non) | vous savez quoi | a la reflexion | en y (pensant|reflechissant) | je viens de (me rappeler|realiser|me souvenir) | attention | [ne] dois (rien|pas ca)
  (est|ete|etait) [deja] (payee|reglee|prelevee) | (l'ai|l'a|l'avons) [deja] (pay*|regl*) | qui (paie|paye|regle|s'en occupe) | prelevement automatique | c'est (celui|celle) de (mon|ma) <relative> | (carte|elle) [ne] (marche|fonctionne|passe) (plus|pas) | je suis paye* (le|a la fin)
  moins la (remise|reduction) | deduction faite
preference: |
  au lieu | a la place | plutot | prefer*
but: |
  mais | cependant | par contre | toutefois | pourtant
doubt: |
  (sais|suis) pas [trop|tres|vraiment] [sur|sure|certain*] /, | pas (sur|sure|certain*) | peut etre | probablement | sans doute | possible /, | mouais | bof | plus ou moins | a peu pres | presque /(,|ca|bon|tout) | en principe | a priori | normalement | en partie | aucune idee | si vous (le dites|voulez) | peu importe | j'hesite | a voir | on verra
  y reflechir | (vais|dois|faut que je|besoin de) (reflechi*|demande*|voir|voie|verifie*|parle*|en parle*|consulte*) | (laissez|laisse) moi (demander|en parler|consulter) | rappelle | rappellerai | je (vous redis|vous dirai|reviens vers vous)
  repet* | redire | relire | encore une fois | (vous avez|tu as) dit | vous dites | (pardon|comment|quoi|hein|pourquoi|plait il) /? | hein | moins vite | ca (coupe|a coupe) | epel* | c'est a dire | comment ca /(,|?) | c'etait (quoi|combien|quand|quel*) | (quoi|combien|quand) deja
  allo | bonjour | bonsoir | m'entendez | (je vous|j) (entends|ecoute) | je suis [toujours] la /, | qui (est ce|parle|est a l'appareil) | c'est moi | (lui|elle) meme | parler (a|avec) | conseiller | operat* /, | responsable | humain | je vois /, | je conduis
  a condition | du moment que | tant que | pourvu que | sous reserve | a moins | ca depend | (seulement|uniquement|que) (si|quand|apres) | avant de (confirmer|dire|valider|payer|accepter) | avant /(,|ca|je|dites) | d'abord | (vraiment|serieux|c'est ca|n'est ce pas|non) /? | (il|elle) dit
  pourquoi | c'est (pour quoi|laquelle|lequel) | quoi (au juste|exactement) | quel* (commande|rendez vous|paiement|carte|reservation) | (maman|papa|cheri|cherie|les enfants) /, | au telephone /, | (autre ligne|double appel) | on sonne | a la porte | je (crois|pense) [,] [que] oui /? | je (crois|pense) oui /, | j'espere /, | ca devrait /,
  (j'appelle|je vous appelle|j'appelais) (pour|parce|au sujet|a propos) | je note /, | je suis en train de (regarder|noter|lire|verifier|reflechir)
  pourvu qu
  ah bon /,
wait: |
  attendez | attends | attend | patientez | [(donnez|laissez|donne|laisse) moi|attendez] <moment> | minute /, | ne quittez pas | [ne] bougez pas | voyons [voir] | je reviens | j'arrive /,
  ((laissez|laisse) moi|je vais) (voir|regarder|reflechir|verifier|chercher|prendre) [(mon|ma|mes) (agenda|calendrier|carte|lunettes)] | je (regarde|verifie|cherche) [(mon|ma|mes) (agenda|calendrier|carte|lunettes)]
unsure: |
  je suppose | j'imagine | je (pense|crois) /,
negation: ne | n | pas | jamais | ni | rien | aucun* | sans | nullement | (veux|peux) plus
intent: |
  voulais | demande* | dit | sais | savais | compr* | crois | pense | decid* | pret | prete | convainc* | aime* | interess* | autoris* | permet* | reconn* | souviens | entend* | plait | arrange | convient | moyens | argent | perdre | envie | tiens
  (ma|mon|les) (maman|papa|enfants|cheri*)
hedge: |
  seulement | uniquement | juste /(le|la|les|un|une|<figure>) | apres | ensuite /, | jusqu* | moitie | (semaine|mois|annee|an) prochain*
  (un|une|deux) (des deux|d'entre *)
condition: |
  si | s'il | quand (j'aurai|je serai|je recevrai|je pourrai)
  (des|aussitot) (que|qu) (je|j|mon|ma|le|la|on|il) | une fois (que|qu)
  quand vous aurez /*
other: |
  trop | autre | autres | different* | moins cher* | plus (tot|tard) | mieux
  (j'aimerais|j'aime|vaut|vaudrait) mieux
  (c'est|parait|semble) [un peu|bien] (excessif|du vol|abuse|exagere|enorme) /,

why_cancel: |
  [n] en (ai|avons|a|aurai) (plus|pas) (besoin|l'utilite) | [n] (ai|avons|a) plus besoin | plus besoin | [ne|n] en (veux|voulons|veut) plus | [ne] (le|la|les) veux plus | [ne] m'en sers (plus|pas|jamais) | [ne] (l|les) utilise (plus|pas|jamais) | [n] y (vais|allons|va) [presque] (plus|jamais|pas) | [ne] (m|nous) interesse plus | [ne] [me] sert (plus|a rien) | [n] est plus (necessaire|utile|la peine) | [ne] (pars|partons|part|voyage) plus
  (c'est|c'etait|ca coute|devenu) [beaucoup|bien] trop (cher|long) | [n] ai plus les moyens | (trouve|achete|commande) [*] (moins cher*|ailleurs|mieux|un autre|une autre) | [n] est jamais arrive* | (vais|me sens) mieux | (change|passe chez) (d'operateur|de fournisseur|un autre)
  [ne] me (prelevez|debitez|facturez|envoyez) plus [rien] | [ne] vaut (plus|pas) (le coup|la peine)
  [me|nous] (coute|coutait|revient|revenait) [beaucoup|bien] trop [cher]
  ce (jour|matin|soir|week end) la /, | je (rappellerai|reprendrai [rendez vous]) | (est|suis|sont|sommes|tombe*) malade*
  [n] (habite|habitons) plus (la|ici) | (donnez|laissez) (le|la) a (quelqu'un d'autre|un autre|une autre) | (prefere|dois|oblige* d) (annuler|resilier) /,
  pas la peine (de|qu'il|qu'elle|qu'ils) [se] [deplace*|ven*|vienne*]
  [ne] (veux|souhaite|compte) (pas|plus) (renouveler|continuer|le garder|la garder) | (fais|faire|faut faire) des economies | (est|sont) decede* | (l'ai|l'a|l'avons) vendu*
why_change: |
  [ne] (peux|pourrai|pourrons|pouvons|peut|pourra) (pas|plus) [venir|y aller|etre la|me deplacer|me liberer] | [ne] (serai|serons|sera|suis|sommes) (pas|plus) (la|dispo*|libre*|present*|chez) | [ne] viendr* (pas|plus) | (par|c'etait une) erreur | me suis trompe* (de|en|dans) | [ai|a|avons] change (d'avis|de programme|de plan*) | changement de programme
  [ne] me va pas /, (elle|il) | trop (petit*|grand*|serre*|court*|large*|juste) | [n] (habite|habitons) plus | un (empechement|imprevu)
  (l'ai|ai) (command*|achet*|pay*) (deux fois|en double) | [ne] (vais|va|me sens|se sent) pas bien
  (est|a) (perimee|expiree|expire|bloquee|vide|ete volee) | a decouvert | (suis|serai|sommes|serons|pars|partons) en (vacances|deplacement|voyage|conge*) | (me|m) (serr*|fai* mal) | taill* (petit|grand) | [ai|a|avons|viens de|vient de] (demenag*|emmenag*)
  [c'est] impossible | (c'etait|etait) (complique|difficile|impossible|la galere|pas possible) | je (travaille|bosse) /, | [il] [n] y (a|aura) personne | ca tombe (mal|en meme temps|pendant) | (pas|aucun) moyen de | personne pour garder

cancel: |
  annul* | resili* | supprim* | effac* | enlev* | retir* | arret* | stopp* | clotur* | ferm* | termin* /(le|la|l|mon) | (mettre|mettez|mets) fin | prendra fin | desabonn* | desinscri* | desactiv* | rembours* | retourn* | renvo* | cancel*
  couper | coupez | coupe | (mettez|mets|mettre) y fin | y mettre fin | virez (le|la|moi ca) | balancez
  liberez | liberer | rayez | (prend|prendre) fin
  (se termine|s'arrete|s'arretera|expire|se terminera) /(le|au|fin) | (mets|met|mettons) (fin|un terme) | decommand* | (faites|fais) sauter | (faites|lancez) (l'annulation|la resiliation) | radi*  /(votre|vous|moi)
change: |
  chang* | modifi* | deplac* | decal* | report* | repouss* | avancer | avancez | reprogramm* | (mettre|mettez|mets) a jour | remplac* | echang* | bascul* | passer | passez | passe /(moi|le|la|a|au|en) | augment* | redui*
  (passe|passera) /(de|d|du)
  (vous|je vous) (place|mets|replace) /(sur|dans|en|au) | (mettez|mets) moi (dessus|sur (celui la|ce vol)) | passons | enregistrez
  (passe|passons|monte|porte) /(votre|vos|a|en) | est (maintenant|desormais) | sera (desormais|maintenant)
  (passe|passons) (votre|vos)
  avanc* /(le|la|a|au|votre|les) | redirig* | transform* | (passent|passeront) /(a|de|en|au) | converti*
  (transfer* (votre|le) (rendez|dossier|ligne|contrat)) | ajust* | prolong* | reporte* | rebook* | (monte|baisse|descend|montera|baissera) /(a|de) | desormais | dorenavant | (faites|fais) (le changement|la modification|l'echange) | envoyez (le|la) la bas
pay: |
  payer | payez | paye | paie | payons | regler | reglez | regle | prelev* | debiter | debitez | debite | facturer | facturez | virer | virez | transferer | transferez | transfere | envoyer | envoyez | envoie | verser | versez | encaiss*
  (passez|passe|passer) (le|la|les|ca) /<end> | (passez|passer) (le paiement|la carte) | debit* /(moi|la|le|de|votre) | debitons | reglons | reglee | regles | prenez (le|les|la) /(sur|<end>) | soldez | soldons
  (sera|seront|est|sont) (debite*|facture*|vire*|verse*|paye*) | (un|le|votre) (paiement|reglement|virement|prelevement|acompte) de /<figure> | (faites|lancez|fais) le (paiement|virement|prelevement) | recharg* | credit* /(votre|mon|le)
book: |
  reserver | reservez | reserve | inscri* | programmer | programmez | notez | bloquez | commander | commandez | acheter | achetez | renouvel* | (prendre|prenez) [le|un|ce] rendez vous
  j'y serai | on y sera | nous y serons | je (viens|viendrai) /,
keep: |
  gard* | conserv* | maintenir | maintenez | maintiens
  [ne] (touchez|touche|changez|change) (a rien|rien)

question: |
  [c'est|ca fait|ca coute|ca prend|ca arrive|ca sera|ce sera] [a|de|d|en|pour|dans|sous|jusqu'a|avec|vers] (quand|combien|ou (est|se|je|dois|ca|sont|puis)|quel|quelle|quels|quelles|comment|pourquoi|quoi|qu'est ce|qui (est|sera|va)) | c'est ou
  [est ce (que|qu)] (y a t il|il y a (un|une|des)|y a (un|une|des)|il y aura|dois je|je dois (apporter|amener|faire|renvoyer|payer)|faut il|il faut (apporter|amener|que j|que je)|vais je|aurai je|je (vais recevoir|recevrai|recois)|avez vous|vous avez (un|une|des)|vous acceptez|serai je) | est ce (que|qu) (je|j|il|vous|on)
  faut /(apporter|amener|venir|prevoir|payer|renvoyer|que j|que je|il) | ca /* tu | c'est tu
  (je|j|on|ca|il) /* [*] (combien|quand|comment|a qui|a quelle) | a qui | vous (etes ouvert*|ouvrez|fermez|vendez|faites|livrez) /*
  <inquiry>
  ou /?
request: |
  [est ce (que|qu)] (pouvez vous|pourriez vous|peux tu|puis je|je peux /(reserver|avoir|recevoir|vous|payer|venir|le|la|l|aussi|prendre|changer|annuler)|on peut|vous pourriez|vous pouvez m|vous pouvez me|vous m'envoyez|vous m'enverrez|est il possible|serait il possible|c'est possible|ce serait possible) | est ce [que|qu]
  (envoyez|envoie|donnez|prevenez) moi | (envoyez|je voudrais|je veux|il me faut|il me faudrait|j'aimerais) (un|une|le|la) <receipt>
  (et|pis) /(je (veux|voudrais)|j'aimerais [ca|bien]) (voir|demander|consulter|verifier|faire|commander|avoir)
also: |
  aussi | egalement | en plus | au fait | par ailleurs | (tant qu|pendant qu*) (on y est|j'y suis|vous y etes|je vous ai) | au passage | autre chose /, | (un|une) [autre|*] pour (mon|ma|mes) <relative>
  (et|pis) (apres|ensuite|puis|maintenant) /[,] (je|j|il|on|vous) | quand (ce sera|vous aurez) (fait|fini) | (j'ai|j'aurai|j'aurais|j'avais) une (autre|deuxieme|derniere) (question|demande|chose) | une (derniere|autre) chose | avant que j'oublie /,
wish: je (veux|voudrais|voulais|souhaite|souhaiterais|prends) | j'aimerais | il me (faut|faudrait) | on (veut|voudrait|sera) | nous serons | utilis* | mettez | mets | mettre | prenez | cherchez | livrez | c'est | c'etait | ce sera | (mon|ma) (nom|prenom|adresse|numero) [c] est | je m'appelle | j'habite | au nom de
remark: |
  je | j | jai | nous | on | il | elle | ils | elles | vous | parce (que|qu) | car | puisque | vu (que|qu) | comme (ca|je|j) | (ca|cela) /(fait|m|me|nous|va|coute|ne|n|devient|tombe|presse|urge|traine|prend|evite*|fera|sera|a|suffit|dure) | tant mieux | vivement | que | qu | quel (soulagement|bonheur) | de toute (facon|maniere)
  (mon|ma|mes|notre|nos|le|la|les|l) /* [*] <verb> * | c'est (un|une|mon|ma|tres|urgent|important|gentil|plus|pour (un|une|mon|ma|l'anniversaire|offrir)|l'anniversaire|dommage|deja|vraiment) | [ne] (veux|voudrais) pas (rater|oublier|manquer|etre en retard|de (penalite*|frais|retard)|avoir de) | [ne] savais pas | [n] y manquerai pas | avant que (j|je|ca)
  (mon|ma|mes|notre) <relative> /* | (mon|ma|mes|le|la) /* [*] (ne|n) * | ce n'est plus | plus de /* | faut (bien|dire) | depuis le temps | trouve /(moins|mieux) | c'est (fait|pour ca|la (date|fin|derniere)|l'echeance|bientot)
  sinon (je|j|ils|on|ca) | avant (que|qu) /* | le plus tot sera le mieux | mieux vaut | faut /(bien|dire)
  avant /(le|la|l) (renouvellement|echeance|expedition|livraison|relance)
  c'est [pour] [le|la|l|mon|ma|son|sa|ses] <purpose> | (avais|ai) [completement] oublie | (desole*|pardon|navre*|excusez moi) (de|d|pour) [vous] [prevenir|annuler] [si tard|aussi tard|au dernier moment|a la derniere minute] | dommage | (le|la|les|l) /* [*] [*] (me|m|nous) * | autant /* | histoire (de|d) | hier | (ca|cela) /(en fait|sert|vaut|revient|aide|tombe|libere|arrange|soulage|etait|commence) | si (tard|tot|cher|longtemps|gentil|vite|peu) | y (a|en a) /(plus|trop|marre)
  y a /(pas|plus|un|une|du|de|des|eu) | c'etait (pour|un|une|juste) | c'est pour /(ses|son|sa|leur*|les (enfants|vacances)) | c'est chez (ma|mon|mes) <relative> | c'est la (que|ou) | (la|ma) (paie|paye) | (j|on|nous) (attends|attend|attendons) | (le|la) gardien* | avant (qu'on|qu'ils|que vous) [ne] [me] (coupe*|suspend*) | (pres|a cote|en face) de (chez|la|mon|ma)
  (la|ma) (paie|paye) /[*] [*]
  [n] aime pas (avoir|devoir|etre|les (dettes|retards)|laisser) | c'est (celle|celui) que (j'utilise|je prends) [toujours|d'habitude|tout le temps] | c'est a peu pres ce (que|qu) | tout augmente | je (veux|voudrais|prefere) etre (a jour|tranquille|en regle|debarrasse*) | (dites|excusez moi aupres) /(au|a la|du|de|lui|leur) | (m|nous) evite* de * [*] [*]
  merci (de|d|pour) /* | y a /* | a mon age | (on sera|nous serons|je serai) (moins|plus|mieux|tranquille*) | le plus tot [,] (c'est|sera) le mieux | j'aime mieux ca (que|qu) | je passe /(devant|par|souvent|tous|a cote|le|la) | je [ne] conduis (plus|pas) | c'est (approvisionne|provisionne|a cote|tout pres|sur mon chemin) | c'etait (celui|celle|a) | (la date|la place|le creneau) est (bloque*|reserve*) | (mon|ma|le|la) (vol|train|reunion|voyage|sejour|mariage) (est|a ete) (supprime*|annule*|reporte*)
  [ne] (veux|voudrais) pas (qu'on|que vous|qu'ils) [me] (coupe*|suspend*)
option: |
  paypal | visa | mastercard | amex | especes | liquide | cheque | cheques | livret | epargne | courant | joint | carte cadeau | interac
  noir | noire | blanc | blanche | rouge | bleu | bleue | vert | verte | jaune | gris | grise | rose | marron | xl | premium | basique
  mensuel* | hebdomadaire | annuel* | double
morning: |
  matin | matinee
afternoon: |
  apres midi | soir | soiree

thanks: "[un grand|mille] merci [beaucoup|bien|infiniment|mille fois|a vous|encore] [(pour|de) (tout|votre aide|l'aide)] | je (vous|te) remercie | c'est [tres] (gentil|aimable) | dieu merci"
filler: |
  euh | euhh* | heu | hum | hm* | mm | mmm* | ah | ahh* | oh | eh [bien|ben] | bah | ben | ba | bon ben | alors | donc | et | puis | pis | enfin | ecoutez | ecoute | dites | tiens | ouf | oh la la | ma foi | quoi /, | la | du coup | franchement | vraiment | <please> | maintenant | tout de suite | de suite | immediatement | des (maintenant|que possible|aujourd'hui) | au plus vite | vite | une (bonne fois|fois pour toutes) | deja | bien /(le|la|les|l|mon|ma) | comme ca /<end> | finalement | quand meme
  monsieur | madame | mademoiselle | m'sieur | m'dame | mon (ami|cher|grand) | chef | malheureusement | helas | tant pis | haha*
  si (possible|vous pouvez|vous voulez bien|c'est possible|ca [ne] vous derange pas) /<end> | [ne] vous inquietez pas | rien ne presse | quand vous (voulez|pourrez|pouvez) | vous pouvez /* | tu peux /* | on peut /(y aller|valider|confirmer) | rien d'autre | (c'est|ce sera) tout | a (bientot|plus) | bonne (journee|soiree) | comme (prevu|convenu|d'habitude|je disais) | n'hesitez pas
  (pardon|desole*|excusez moi|en fait) [,] /<plain_yes> | je (pense|crois) que /<as_it_is> | desole* (pour le|du) derangement | pouvez annuler /(jusqu*|gratuitement|sans frais) | annulation gratuite
  allez /* | mon dieu | oh la | pff* | bon sang | zut | mince | tabarnouche | coudonc | tse | t'sais | hein /, | voyez | vous savez /, | ma (belle|grande|chere) | mon (gars|vieux|brave) | jeune homme | docteur /, | si (vous voulez|ca vous va|vous le voulez bien) /, | de grace | illico | direct | directement | sur le champ | sans (tarder|attendre) | rapidement | au complet | entierement | pour de bon | definitif | tranquillement | sans crainte | pour la (derniere|troisieme|deuxieme) fois
  au revoir | pareil que (d'habitude|toujours)
  (le reste|tout le reste) (ne change pas|change pas|est bon|reste pareil|reste identique) | pardon | desole* | excusez moi | aie | jusque la /?
  [c'est|ce n'est] pas grave | [ca] [ne] fait rien | [je suis] au courant
  <very>
  pour moi /, | (petite|une petite|juste une|derniere) question | par curiosite | dites moi /, | vous etes (un amour|bien aimable|gentil*|adorable|top) | ma (petite|p'tite) dame | mon petit | ouf | tant qu'a faire
  depuis <month> | [il] [n] y a pas (le feu|d'urgence) | (tant|pendant) que j'y (pense|suis) | rien (de personnel|contre vous) | sans rancune | [ce n'est|c'est] pas (votre|de votre) faute | [ce sera pour] une (autre|prochaine) fois | comme (l'an dernier|l'annee derniere|la derniere fois|chaque (mois|annee))
  a (contrecoeur|contrecœur|regret) | la mort dans l'ame
  avec (mes|toutes mes) excuses | cette fois [ci] /,
ending: |
  [qui] [se] (finit|termine|finissant|terminant) (par|en|avec) | terminaison
from: de | du | d | depuis
to: a | au | aux | vers | sur | pour | contre
preposition: |
  en | avec | par | dans | chez
  de | du | d
small: |
  le | la | les | l | un | une | des | mon | ma | mes | votre | vos | ce | cet | cette | ces | ca | cela | celui | celle | ci | moi | me | m | lui | y | ou | tout | toute | tous | meme | nouveau | nouvelle | nouvel | entier | entiere | totalite | est | se terminant | finissant | docteur | dr | tres | plus | h
  commande | rendez vous | rdv | reservation | paiement | reglement | changement | modification | echange | prelevement | virement | achat | annulation | resiliation | abonnement | forfait | formule | offre | contrat | compte | carte | argent | montant | somme | total | facture | table | vol | billet | service | adresse | date | heure | heures | jour | jours | creneau | taille | numero | euro* | dollar* | franc | francs | balles | piasses | centimes | personnes | mois
  qui | toujours | habitude | %
  horaire | voyage | envoi | livraison | produit | colis | article | ligne | chose | truc | option | frais | cours | chambre | acompte | operation | demande | demarche
detail: |
  ca | cela | heure | date | jour | montant | prix | creneau
verb_endings: ait aient ais ons era erai eront ee ees
former: |
  ((l|les|mon|ma|mes) (autre|autres|ancien*|actuel*|precedent*) | (celui|celle|ceux|celles) (d'avant|que j'ai)) /[*] [*] [*] [*] [*]
new: |
  (nouvelle|nouveau|nouvel) /(adresse|forfait|offre|formule|numero|date|horaire|rendez|vol|taille|creneau|tarif)
purpose: |
  loyer | proprio* | coloc* | nounou | voisin* | niece | neveu | cousin* | tante | oncle | petit fils | petite fille | cadeau | anniversaire | mariage | etudes | part | argent de poche
inquiry: |
  (dites moi|dis moi|(pouvez|pourriez) vous me (dire|rappeler|indiquer|donner)|vous (pouvez|pourriez) me (dire|rappeler|indiquer)|(je voudrais|j'aimerais|je voulais|je veux) savoir|savez vous|vous savez) [si|s'il] | [juste] une [petite] question | (je peux|je pourrai|puis je|pourrai je) [le|la|l] (annuler|changer|modifier|deplacer) (plus tard|apres|si)
when: |
  quand
no_objection: |
  (non|nan) [,] [non [,]] [non [,]] /<as_it_is> | (non|nan) mais /<as_it_is>
surprise: |
  ah | ahh* | oh | aie | zut | mince | oh la | oh la la | tiens
month: |
  janvier | fevrier | mars | avril | mai | juin | juillet | aout | septembre | octobre | novembre | decembre | noel | l'ete
better: |
  mieux | plus (pratique|simple|facile|commode|raisonnable|interessant|avantageux|proche) | moins cher
