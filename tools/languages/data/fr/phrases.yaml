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
anyone_there: Êtes-vous toujours là ?
farewell: Merci de votre appel. Au revoir.
farewell_silence: Je ne vous entends pas, je vais donc raccrocher. Au revoir.
farewell_too_long: Nous avons atteint la durée maximale de cet appel. N'hésitez pas à rappeler si besoin. Au revoir.
farewell_attempts_spent: Je regrette, je n'ai pas pu vérifier ces informations et je dois mettre fin à l'appel. Au revoir.
offer_keypad: Vous pouvez aussi taper 1 pour oui, ou 2 pour non.
# The transcript of apology.wav.
apology: Nous sommes désolés, un problème technique nous empêche de poursuivre cet appel. Merci de rappeler plus tard. Au revoir.
