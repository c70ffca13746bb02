# What the router itself says to a caller.
read_back: "Pour confirmer : {text}. Est-ce correct ?"
retry_offer: Je n'ai pas pu savoir si cela a abouti. Voulez-vous que je réessaie ?
confirmed: C'est confirmé.
set_aside: Je n'ai rien confirmé. Dites-moi si vous souhaitez y revenir.
quiz_correct: C'est exact.
quiz_try_again: Ce n'est pas ça. Essayez encore.
quiz_wrong: Ce n'est pas ça.
quiz_unanswered: Passons à la suite.
quiz_passed: Vous avez obtenu {score} sur {count}, vous avez donc réussi.
quiz_not_passed: Vous avez obtenu {score} sur {count}, vous n'avez donc pas réussi cette fois-ci.
holding: Un instant, s'il vous plaît.
broken_promise: Excusez-moi, je n'ai pas pu le faire. Pouvez-vous me le redemander ?
missed_words: Pardon, je n'ai pas entendu. Pouvez-vous répéter ?
resumed: Pardon, nous avons été coupés un instant.
transferring: Je transfère votre appel.
transfer_failed: Excusez-moi, je n'ai pas pu transférer votre appel. Puis-je faire quelque chose pour vous ?
please_hold: Veuillez patienter, j'essaie de joindre quelqu'un.
not_reached: Je regrette, personne n'a pu prendre votre appel. Vous êtes de nouveau avec moi.
person_left: Vous êtes de nouveau avec moi.
anyone_there: Êtes-vous toujours là ?
farewell: Merci de votre appel. Au revoir.
farewell_silence: Je ne vous entends pas, je vais donc raccrocher. Au revoir.
farewell_too_long: Nous avons atteint la durée maximale de cet appel. N'hésitez pas à rappeler si besoin. Au revoir.
farewell_attempts_spent: Je regrette, je n'ai pas pu vérifier ces informations et je dois mettre fin à l'appel. Au revoir.
offer_keypad: Vous pouvez aussi taper 1 pour oui, ou 2 pour non.
repeat_offer: Je l'ai déjà fait une fois. Voulez-vous que je recommence ?
still_working: Je m'en occupe toujours.
truth_not_done: Excusez-moi, cela n'a pas été fait.
truth_failed: Excusez-moi, cela n'a pas abouti.
truth_unknown: Je n'ai pas pu savoir si cela a abouti.
truth_running: C'est toujours en cours.
truth_held: Cela n'a pas encore été fait.
truth_done: Cela a bien abouti.
truth_only_one: Une opération a abouti. Rien d'autre n'a été fait.
truth_part_done: Une partie a bien été effectuée.
truth_part_not_done: Une partie n'a pas été effectuée.
truth_part_unknown: Je n'ai pas pu savoir si une partie a été effectuée.
truth_part_running: Une partie est toujours en cours.
truth_not_verified: Je n'ai pas pu vérifier vos informations.
truth_figure: L'information dont je dispose est {figure}.
not_recorded: Cet appel n'est plus enregistré.
truth_no_figure: Excusez-moi, je ne peux pas vous donner cette information.
truth_own_rule: Excusez-moi, je ne peux pas vous aider sur ce point.
# Each of these is the transcript of a recording with its name, such as apology.wav.
apology: Nous sommes désolés, un problème technique nous empêche de poursuivre cet appel. Merci de rappeler plus tard. Au revoir.
please_wait: Désolé pour l'attente. Merci de rester en ligne.
queued: Toutes nos lignes sont occupées. Restez en ligne, nous allons vous répondre.
turned_away: Nous ne pouvons pas prendre votre appel pour le moment. Merci de rappeler plus tard. Au revoir.
# To the person who is rung for a warm transfer. The last two must hold no word for yes or no.
briefing_opening: Ici l'assistant automatique, avec un appel en attente pour vous.
briefing_reason: "Motif : {text}."
briefing_last_words: "La personne a dit : {text}."
briefing_facts: "Établi : {text}."
briefing_done: "Déjà fait : {text}."
briefing_unsure: "Résultat inconnu : {text}."
briefing_unverified: Son identité n'a pas été vérifiée.
briefing_keys: Appuyez sur 1 pour prendre l'appel ou sur 2 pour le refuser, ou dites-le-moi.
briefing_question: Prenez-vous l'appel ?
