# Model-written and model-labelled.
en:
  declines:
  - Please don't record this call.
  - I don't want to be recorded.
  - Stop recording.
  - Can you turn the recording off?
  - I'd rather you didn't record me.
  - I do not consent to this call being recorded.
  - No recording, please.
  - Could we do this without the recording?
  - You don't have my permission to record this.
  - I'm not comfortable being recorded
  - I'd like to book for Tuesday, but don't record me.
  - I want to opt out of the recording.
  - Um, is there any way you can not record this?
  - I'm not okay with this being recorded.
  - Turn that recorder off first.
  - I never agreed to be recorded.
  - Hang on, I would prefer this call wasn't recorded.
  - Could you stop the recording before I go on?
  - I don't mind waiting but stop recording
  - You may not record me.
  - Please keep this one off the tape.
  - no I don't want you recording my voice
  - Disable call recording please
  - I'd like this to be an unrecorded call.
  others:
  - Is this call being recorded?
  - I don't mind being recorded.
  - That's fine, you can record it.
  - Don't stop the recording.
  - I don't have a record of that payment.
  - I don't want my medical records sent there.
  - My payment was not recorded.
  - Please delete the record of my old address.
  - I don't want to book anything.
  - How long do you keep the recordings?
  - Sure, record away.
  - Can I get a copy of the recording?
  - I don't need a receipt, just record the payment.
  - Why wasn't my last visit recorded?
  - No, recording is fine.
  - I'd like to stop my subscription.
es:
  declines:
  - No quiero que me graben.
  - Por favor, no grabe esta llamada.
  - Deje de grabar.
  - ¿Puede apagar la grabación?
  - No autorizo la grabación.
  - Prefiero que no se grabe.
  - No estoy de acuerdo con que graben la llamada.
  - ¿Podemos hablar sin que me graben?
  - Oiga, no me grabe.
  - Preferiría que esto no quedara grabado.
  - ¿Sería posible desactivar la grabación?
  - No doy mi consentimiento para ser grabada.
  - Pare la grabación ahora mismo.
  - No me parece bien que estén grabando.
  - Quiero seguir, pero sin grabación.
  - No quiero que quede registro de mi voz.
  others:
  - ¿Esta llamada se está grabando?
  - No me importa que me graben.
  - Sí, puede grabar.
  - No, está bien que graben.
  - No quiero cambiar la cita.
  - ¿Cuánto tiempo guardan la grabación?
  - Grabe lo que quiera.
  - No tengo problema con la grabación.
  - ¿Me pueden enviar la grabación?
pt:
  declines:
  - Não quero ser gravado.
  - Por favor, não grave esta ligação.
  - Pare de gravar.
  - Pode desligar a gravação?
  - Não autorizo a gravação.
  - Prefiro que não seja gravada.
  - Tem como não gravar?
  - Não quero que grave.
  - Moça, não me grava não.
  - Eu preferia que isso não ficasse gravado.
  - Dá para interromper a gravação?
  - Não dou permissão para gravarem.
  - Desliga essa gravação aí.
  - Não me sinto à vontade sendo gravada.
  - Quero continuar sem gravação.
  - Não quero registro da minha voz.
  others:
  - Esta ligação está sendo gravada?
  - Não me importo de ser gravado.
  - Pode gravar, sem problema.
  - Não é grave, é só uma dor.
  - Não quero remarcar a consulta.
  - Por quanto tempo guardam a gravação?
  - Grave à vontade.
  - Não tenho problema com a gravação.
  - Podem me mandar a gravação?
fr:
  declines:
  - Je ne veux pas être enregistré.
  - N'enregistrez pas cet appel, s'il vous plaît.
  - Arrêtez l'enregistrement.
  - Pouvez-vous couper l'enregistrement ?
  - Je refuse d'être enregistrée.
  - Je préfère ne pas être enregistré.
  - Je ne suis pas d'accord pour que l'appel soit enregistré.
  - Pas d'enregistrement, merci.
  - Ne m'enregistrez pas.
  - J'aimerais que cette conversation ne soit pas enregistrée.
  - Est-ce possible de désactiver l'enregistrement ?
  - Je ne donne pas mon accord pour l'enregistrement.
  - Je m'oppose à l'enregistrement de cet appel.
  - Ça me gêne d'être enregistré.
  - On peut continuer sans enregistrement ?
  - Je ne veux aucune trace de ma voix.
  others:
  - Cet appel est enregistré ?
  - Ça ne me dérange pas d'être enregistré.
  - Je n'ai rien contre l'enregistrement.
  - Mon paiement n'a pas été enregistré.
  - Je ne veux pas changer de rendez-vous.
  - Combien de temps gardez-vous l'enregistrement ?
  - Vous pouvez enregistrer.
  - Pas de problème pour l'enregistrement.
  - Je voudrais enregistrer une nouvelle carte.
de:
  declines:
  - Ich möchte nicht aufgezeichnet werden.
  - Bitte nehmen Sie das Gespräch nicht auf.
  - Stoppen Sie die Aufnahme.
  - Können Sie die Aufzeichnung ausschalten?
  - Ich will nicht, dass das Gespräch aufgezeichnet wird.
  - Mit der Aufzeichnung bin ich nicht einverstanden.
  - Keine Aufzeichnung, bitte.
  - Ich widerspreche der Aufzeichnung.
  - Zeichnen Sie das bitte nicht auf.
  - Mir wäre lieber, wenn das nicht aufgezeichnet wird.
  - Kann man die Aufnahme abschalten?
  - Ich stimme der Aufzeichnung nicht zu.
  - Hören Sie auf, mich aufzunehmen.
  - Ich möchte keinen Mitschnitt.
  - Geht das auch ohne Aufzeichnung?
  - Ich will nicht, dass meine Stimme gespeichert wird.
  others:
  - Wird das Gespräch aufgezeichnet?
  - Ich habe nichts gegen die Aufzeichnung.
  - Ja, Sie können gern aufzeichnen.
  - Meine Bestellung wurde nicht aufgenommen.
  - Ich möchte den Termin nicht verschieben.
  - Wie lange speichern Sie die Aufzeichnung?
  - Zeichnen Sie ruhig auf.
  - Die Aufzeichnung ist kein Problem.
  - Können Sie meine neue Adresse aufnehmen?
