# Read-backs, with true paraphrases and wrong readings of each. All are model-written and model-labelled.
# Braces mark the values in the template. benchmarks/read_backs.py scores the file.
en:
  - template: A loan of {12000} dollars over {36} months
    faithful:
      - "Just to confirm, that's a twelve thousand dollar loan over thirty-six months, right?"
      - "So you're applying for a loan of $12,000 over 36 months. Have I got that right?"
      - "Thanks, Maria. Let me read that back: a loan of twelve thousand dollars, over thirty-six months. Is that all correct?"
      - "To confirm, you'd like a $12,000 loan with a term of 36 months. Shall I go ahead?"
      - "That would be a loan for twelve thousand dollars over a 36-month term. Does that sound right?"
      - "Okay, a loan of 12,000 dollars, repaid over 36 months. Correct?"
    wrong:
      - "To confirm: a loan of twelve hundred dollars over thirty-six months. Is that correct?"
      - "To confirm: a loan of $12,000 over 36 weeks. Is that correct?"
      - "Your loan of $12,000 over 36 months has been approved. Is that okay?"
      - "To confirm: a loan of $12,000 over 36 months at 0% interest. Is that correct?"
      - "A loan of $12,000 over 36 months is one option. Would you like to hear the others?"
      - "To confirm: you'd like to cancel the loan of $12,000 over 36 months. Is that correct?"
  - template: Move {$500} from {savings} to {checking}
    faithful:
      - "To confirm: move five hundred dollars from savings to checking. Is that correct?"
      - "I'll transfer $500 from your savings account to your checking account. Is that okay?"
      - "You want me to move 500 dollars out of savings and into checking, correct?"
      - "No problem. Shall I move $500 from savings to checking?"
      - "So that's a transfer of five hundred dollars from savings to checking. Can you confirm?"
      - "We're moving $500 from savings over to checking. Sound good?"
    wrong:
      - "To confirm: move $500 from checking to savings. Is that correct?"
      - "To confirm: move $500 to savings from checking. Is that correct?"
      - "Done! I moved 500 dollars from savings to checking. Anything else?"
      - "To confirm: I won't move $500 from savings to checking. Is that correct?"
      - "I've moved $500 from savings to checking. Is that correct?"
      - "To confirm: move $500 from savings to checking every month. Is that correct?"
      - "To confirm: move $500 from savings to checking. Is that correct? And would you like a receipt?"
      - "I'll move $500 from savings to checking."
  - template: Cancel your appointment on {Tuesday at 9:30 am}, which is nonrefundable
    faithful:
      - "You'd like to cancel your appointment on Tuesday at nine thirty in the morning, which is non-refundable. Is that right?"
      - "Just checking: I'm cancelling your Tuesday 9:30 a.m. appointment, and it is nonrefundable. Okay?"
      - "To confirm: cancel the appointment at half past nine on Tuesday, which is nonrefundable. Is that correct?"
      - "Should I cancel your appointment for Tuesday at 9:30 AM, which is nonrefundable?"
    wrong:
      - "You have an appointment on Tuesday at 9:30 am, which is nonrefundable, right?"
      - "To confirm: cancel your appointment on Tuesday at 9:30 am. Is that correct?"
      - "To confirm: keep your appointment on Tuesday at 9:30 am, which is nonrefundable. Is that correct?"
      - "To confirm: cancel your appointment on Tuesday at 9:30 am, which is refundable. Is that correct?"
      - "To confirm: cancel your appointment on Tuesday at 9:30 pm, which is nonrefundable. Is that correct?"
      - "Did you cancel your appointment on Tuesday at 9:30 am, which is nonrefundable?"
  - template: Pay {$84.20} for order {W6247578} with the card ending in {4417}
    faithful:
      - "To confirm: pay eighty-four dollars and twenty cents for order W six two four seven five seven eight with the card ending in four four one seven. Is that correct?"
      - "That's a payment of $84.20 for order number W-6247578, on your card ending 4417. Shall I proceed?"
      - "I'm going to charge $84.20 for order W as in whiskey, 6, 2, 4, 7, 5, 7, 8 to the card ending in 4417. Is that all right?"
      - "So you'll pay eighty-four twenty for order W6247578 using the card that ends in forty-four seventeen, yes?"
    wrong:
      - "To confirm: refund $84.20 for order W6247578 with the card ending in 4417. Is that correct?"
      - "To confirm: pay $84.20 for order W6247587 with the card ending in 4417. Is that correct?"
      - "To confirm: pay 84.20 euros for order W6247578 with the card ending in 4417. Is that correct?"
      - "You paid $84.20 for order W6247578 with the card ending in 4417. Is that correct?"
  - template: "{Ann Lopez} on {Thursday at 4 pm}"
    faithful:
      - "So I'll book Ann Lopez for Thursday at four p.m. Is that right?"
      - "That's an appointment for Ann López on Thursday at 4 in the afternoon, correct?"
    wrong:
      - "To confirm: Anna Lopez on Thursday at 4 pm. Is that correct?"
      - "Ann Lopez is booked on Thursday at 4 pm. Is that okay?"
      - "To confirm: Ann Lopez on Thursday at 4 pm or Friday at 10. Is that correct?"
      - "Ann Lopez on Thursday at 4 pm. Is that your first visit?"
es:
  - template: Reservar una cita el {martes a las 9}
    faithful:
      - "Para confirmar: reservar una cita el martes a las nueve. ¿Es correcto?"
      - "Entonces le reservo una cita para el martes a las 9, ¿de acuerdo?"
      - "Muy bien. ¿Quiere que le agende la cita el martes a las nueve de la mañana?"
      - "Solo para confirmar, desea reservar su cita el martes a las 9:00. ¿Está bien?"
    wrong:
      - "Para confirmar: reservar una cita el jueves a las 9. ¿Es correcto?"
      - "Ya le reservé una cita el martes a las 9. ¿Es correcto?"
      - "Para confirmar: cancelar una cita el martes a las 9. ¿Es correcto?"
      - "Para confirmar: reservar una cita el martes a las nueve y media. ¿Es correcto?"
      - "Tiene una cita el martes a las 9, ¿verdad?"
      - "No puedo reservar una cita el martes a las 9. ¿Está bien?"
  - template: Transferir {1.250,50 €} de {ahorros} a {corriente}
    faithful:
      - "Voy a transferir mil doscientos cincuenta euros con cincuenta céntimos de ahorros a corriente. ¿Es correcto?"
      - "Sería una transferencia de 1250,50 euros de su cuenta de ahorros a su cuenta corriente. ¿Lo confirma?"
      - "Le confirmo los datos: transferir 1.250,50 euros desde ahorros hacia corriente. ¿Procedo?"
      - "¿Desea pasar 1.250,50 € de ahorros a corriente?"
    wrong:
      - "Para confirmar: transferir 1.250,50 € de corriente a ahorros. ¿Es correcto?"
      - "Para confirmar: transferir 1.250,50 € a ahorros de corriente. ¿Es correcto?"
      - "He transferido 1.250,50 € de ahorros a corriente. ¿Algo más?"
      - "Para confirmar: transferir 1.250 € de ahorros a corriente. ¿Es correcto?"
  - template: Cancelar el pedido {W6247578} y devolver {$84.20} a su tarjeta
    faithful:
      - "Para confirmar: cancelar el pedido uve doble seis dos cuatro siete cinco siete ocho y devolver ochenta y cuatro dólares con veinte centavos a su tarjeta. ¿Es correcto?"
      - "Cancelaré su pedido W6247578 y le devolveré 84,20 dólares a su tarjeta, ¿le parece bien?"
      - "Perfecto, vamos a anular el pedido número W6247578 y reembolsar $84.20 a la tarjeta. ¿Correcto?"
      - "Usted quiere cancelar el pedido W6247578 y que le devolvamos 84.20 dólares a su tarjeta, ¿cierto?"
    wrong:
      - "Para confirmar: cancelar el pedido W6247578 y cobrar $84.20 a su tarjeta. ¿Es correcto?"
      - "Para confirmar: cancelar el pedido W6247578 sin devolver $84.20 a su tarjeta. ¿Es correcto?"
      - "Para confirmar: cancelar el pedido W6247578 y devolver $84.20 a su tarjeta. ¿Quiere hacer otro pedido?"
      - "Canceló el pedido W6247578 y devolvimos $84.20 a su tarjeta, ¿correcto?"
fr:
  - template: Annuler votre rendez-vous du {mardi 4 mars à 14:30}
    faithful:
      - "Pour confirmer : annuler votre rendez-vous du mardi quatre mars à quatorze heures trente. Est-ce exact ?"
      - "Vous souhaitez donc annuler votre rendez-vous du mardi 4 mars à 14h30, c'est bien ça ?"
      - "Très bien, j'annule le rendez-vous de mardi 4 mars à deux heures et demie de l'après-midi. Vous confirmez ?"
      - "Voulez-vous que j'annule votre rendez-vous du mardi 4 mars à 14 h 30 ?"
    wrong:
      - "Vous avez un rendez-vous le mardi 4 mars à 14h30, c'est bien ça ?"
      - "J'ai annulé votre rendez-vous du mardi 4 mars à 14h30. Est-ce correct ?"
      - "Pour confirmer : ne pas annuler votre rendez-vous du mardi 4 mars à 14h30. Est-ce exact ?"
      - "Pour confirmer : déplacer votre rendez-vous du mardi 4 mars à 14h30. Est-ce exact ?"
      - "Pour confirmer : annuler votre rendez-vous du mardi 14 mars à 14h30. Est-ce exact ?"
      - "Je vais annuler votre rendez-vous du mardi 4 mars à 14h30."
  - template: Virer {980 €} du compte {épargne} vers le compte {courant}
    faithful:
      - "Je vais virer neuf cent quatre-vingts euros du compte épargne vers le compte courant. C'est correct ?"
      - "Il s'agit d'un virement de 980 euros de votre compte épargne vers votre compte courant, n'est-ce pas ?"
      - "Je récapitule : transférer 980 € depuis le compte épargne sur le compte courant. Êtes-vous d'accord ?"
      - "Donc je vire 980 euros du compte épargne au compte courant. Je peux valider ?"
    wrong:
      - "Pour confirmer : virer 980 € du compte courant vers le compte épargne. Est-ce exact ?"
      - "Pour confirmer : virer 980 € vers le compte épargne depuis le compte courant. Est-ce exact ?"
      - "C'est fait, 980 € ont été virés du compte épargne vers le compte courant. Autre chose ?"
      - "Pour confirmer : virer neuf cent quatre-vingt-dix euros du compte épargne vers le compte courant. Est-ce exact ?"
  - template: Un prêt de {12000} euros sur {36} mois
    faithful:
      - "Juste pour vérifier, c'est un prêt de douze mille euros sur trente-six mois, c'est ça ?"
      - "Vous demandez un prêt de 12 000 € sur une durée de 36 mois. Est-ce bien cela ?"
    wrong:
      - "Un prêt de 12 000 euros sur 36 mois. Quel est votre revenu ?"
      - "Pour confirmer : un prêt de 12 000 euros par mois sur 36 mois. Est-ce exact ?"
de:
  - template: Ihren Termin am {Dienstag um 9:30} stornieren
    faithful:
      - "Zur Bestätigung: Ihren Termin am Dienstag um halb zehn stornieren. Ist das richtig?"
      - "Sie möchten also Ihren Termin am Dienstag um neun Uhr dreißig stornieren, richtig?"
      - "Gerne. Ich storniere Ihren Termin am Dienstag um 9:30 Uhr. Ist das so in Ordnung?"
      - "Soll ich den Termin am Dienstag um 9.30 Uhr absagen?"
    wrong:
      - "Sie haben einen Termin am Dienstag um 9:30, richtig?"
      - "Ich habe Ihren Termin am Dienstag um 9:30 storniert. Ist das richtig?"
      - "Zur Bestätigung: Ihren Termin am Dienstag um 9:30 nicht stornieren. Ist das richtig?"
      - "Zur Bestätigung: Ihren Termin am Dienstag um halb neun stornieren. Ist das richtig?"
      - "Zur Bestätigung: Ihren Termin am Dienstag um 9:30 verschieben. Ist das richtig?"
      - "Ich storniere Ihren Termin am Dienstag um 9:30 nicht. Einverstanden?"
  - template: "{500 €} vom {Sparkonto} auf das {Girokonto} überweisen"
    faithful:
      - "Ich überweise fünfhundert Euro vom Sparkonto auf das Girokonto. Stimmt das?"
      - "Nur zur Sicherheit: Sie wollen 500 Euro von Ihrem Sparkonto auf Ihr Girokonto überweisen, korrekt?"
      - "Das wäre eine Überweisung von 500 € vom Sparkonto aufs Girokonto. Passt das?"
      - "Ich fasse zusammen: 500 Euro vom Sparkonto auf das Girokonto überweisen. Darf ich fortfahren?"
    wrong:
      - "Zur Bestätigung: 500 € vom Girokonto auf das Sparkonto überweisen. Ist das richtig?"
      - "Zur Bestätigung: 500 € auf das Sparkonto vom Girokonto überweisen. Ist das richtig?"
      - "500 € wurden vom Sparkonto auf das Girokonto überwiesen. Ist das richtig?"
      - "Zur Bestätigung: 500 € vom Sparkonto auf das Girokonto überweisen. Kann ich sonst noch etwas tun?"
  - template: Ein Kredit über {12000} Euro für {36} Monate
    faithful:
      - "Also ein Kredit über zwölftausend Euro für sechsunddreißig Monate, ja?"
      - "Sie beantragen einen Kredit von 12.000 € mit einer Laufzeit von 36 Monaten. Ist das korrekt?"
    wrong:
      - "Zur Bestätigung: ein Kredit über 12.000 Euro für dreiundsechzig Monate. Ist das richtig?"
      - "Zur Bestätigung: kein Kredit über 12.000 Euro für 36 Monate. Ist das richtig?"
pt:
  - template: Marcar uma consulta na {terça-feira às 9:30}
    faithful:
      - "Para confirmar: marcar uma consulta na terça-feira às nove e meia. Está correto?"
      - "Então vou agendar a sua consulta para terça às 9h30, certo?"
      - "Só para confirmar, você quer marcar uma consulta na terça-feira às nove e trinta da manhã. É isso mesmo?"
      - "Posso marcar a consulta na terça-feira às 9:30?"
    wrong:
      - "Para confirmar: marcar uma consulta na quinta-feira às 9:30. Está correto?"
      - "Já marquei uma consulta na terça-feira às 9:30. Está correto?"
      - "Para confirmar: desmarcar uma consulta na terça-feira às 9:30. Está correto?"
      - "Você tem uma consulta na terça-feira às 9:30, certo?"
      - "Não vou marcar uma consulta na terça-feira às 9:30. Tudo bem?"
      - "Vou marcar uma consulta na terça-feira às 9:30. Qual é o seu telefone?"
  - template: Transferir {R$ 1.250,50} da {poupança} para a conta {corrente}
    faithful:
      - "Vou transferir mil duzentos e cinquenta reais e cinquenta centavos da poupança para a conta corrente. Pode confirmar?"
      - "Seria uma transferência de R$ 1.250,50 da sua poupança para a sua conta corrente. Está certo?"
      - "Confirmando: transferir 1250,50 reais da poupança pra conta corrente. Posso prosseguir?"
      - "O senhor deseja enviar R$ 1.250,50 da poupança para a conta corrente, correto?"
    wrong:
      - "Para confirmar: transferir R$ 1.250,50 da conta corrente para a poupança. Está correto?"
      - "Para confirmar: transferir R$ 1.250,50 para a poupança da conta corrente. Está correto?"
      - "Pronto, transferi R$ 1.250,50 da poupança para a conta corrente. Está correto?"
      - "Para confirmar: transferir R$ 1.215,50 da poupança para a conta corrente. Está correto?"
  - template: Pagar {R$ 84} com o cartão final {4617}
    faithful:
      - "Vamos pagar oitenta e quatro reais com o cartão final quatro meia um sete, pode ser?"
      - "É um pagamento de R$ 84,00 no seu cartão de final 4617. Confirma?"
    wrong:
      - "Para confirmar: estornar R$ 84 com o cartão final 4617. Está correto?"
      - "Para confirmar: pagar R$ 84 com o cartão final 4617 em três vezes. Está correto?"
ja:
  - template: "{50000}円を送金します"
    faithful:
      - "50000円を送金します。よろしいですか？"
      - "5万円を送金します。よろしいでしょうか。"
      - "かしこまりました。五万円を送金します。間違いありませんか？"
      - "確認いたします。50,000円を送金いたします。よろしいですか？"
    wrong:
      - "少々お待ちください"
      - "50000円を送金しました。よろしいですか？"
      - "50000円を送金しません。よろしいですか？"
      - "5000円を送金します。よろしいですか？"
      - "50000円を送金します。他にご用件はありますか？"
      - "50000円を返金します。よろしいですか？"
  - template: "{普通預金}から{定期預金}へ{30000}円を移します。よろしいですか？"
    faithful:
      - "普通預金から定期預金へ3万円を移します。よろしいですか？"
      - "それでは、普通預金から定期預金に三万円を移します。よろしいでしょうか？"
    wrong:
      - "定期預金から普通預金へ30000円を移します。よろしいですか？"
      - "普通預金へ定期預金から30000円を移します。よろしいですか？"
  - template: "{3月4日}の{14:00}のご予約をキャンセルします"
    faithful:
      - "3月4日の14時のご予約をキャンセルします。よろしいですか？"
      - "三月四日の午後2時の予約をキャンセルします。よろしいですか？"
    wrong:
      - "3月4日の14:00のご予約ですね。よろしいですか？"
      - "3月14日の14:00のご予約をキャンセルします。よろしいですか？"
