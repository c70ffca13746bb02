# How callers answer a read-back. docs/languages.md explains the notation and each list.

spellings:
  okay: ok | okey | oquei | o k
  esta: tá
  estou: tô | tou
  para: pra
  para o: pro
  voce: cê | vc

# Parts of phrases.
very: muito | tudo | totalmente | completamente | absolutamente | perfeitamente | super | bem | exatamente | exactamente | mais que | mesmo | assim | ja
good: |
  bem | bom | boa | certo | certa | certos | certinho | certinha | certissimo | correto | correta | corretos | correcto | correcta | corretissimo | perfeito | perfeita | otimo | otima | optimo | excelente | maravilha | maravilhoso | ideal | exato | exacto
  verdade | okay | legal | joia | beleza | show [de bola] | massa | top | bacana | tranquilo | fixe | porreiro | impecavel | em ordem | nos conformes | direitinho | suave | fantastico | espetacular | de boa | justo
it: isso | isto | tudo [isso] | assim | esse | essa | os dados | a data | o horario | o valor | o dia
end: ", | ? | obrigad* | por favor | e | sim | mesmo | ai"
plain_yes: sim | simm* | siim*
as_it_is: "[assim] esta [tudo] (bem|bom|certo|certinho|otimo|perfeito|correto) | tudo (certo|bem|correto) | e isso [mesmo] | sem (problema*|alterac*) | pode (seguir|confirmar)"
moment: "[so] (um|uns|dois) (moment*|segund*|minut*|instant*|pouc*|pouqu*|bocad*)"
fault: |
  problema* | erro | erros | engano* | inconveniente* | objec* | queixa* | duvida* | falha* | stress | crise | mal
relative: filho | filha | filhos | esposa | esposo | marido | mulher | mae | pai | irmao | irma | amigo | amiga | chefe
verb: |
  e | sao | esta | estao | era | estava | foi | tem | vai | vao | ja | chega | chegou | vem | veio | mora | fica | ficou | mudou | mudaram | precisa | faz | vence | acabou
  me | lhe | estou | tenho | vou | sou | quero | posso | ha
receipt: recibo | comprovante | comprovativo | confirmacao | lembrete | copia | mensagem | email | e mail | fatura | nota | link | sms | protocolo
do: faca | faz | fazer | confirme | confirma | confirmar | processe | processar | finalize | finaliza | finalizar | conclua | concluir | efetue | efetuar
place: cartao | dia | pix | credito | debito | boleto | valor | meu | nome | horario | mesmo | plano | endereco | paypal | visa | mastercard | sabado | domingo | final | fim | mes | trabalho | multibanco | mb | numero | email | celular

yes: |
  <plain_yes> | claro [que sim] | com [toda a|toda] certeza | certeza | certamente | logico | obvio | obviamente | evidente* | naturalmente | correto | correcto | exato | exacto | exatamente | exactamente | precisamente | justamente | afirmativo | positivo | efetivamente | perfeito | perfeitamente | absolutamente | totalmente | definitivamente
  de acordo | concordo | confirmo | confirmado | confirmada | confere | aceito | aceite | autorizo | autorizado | aprovo | aprovado | combinado | combinadissimo | fechado | fechou | negocio fechado | feito | sem [sombra de] duvida* [nenhuma|alguma] | com [todo o] (prazer|gosto) | pois (sim|claro|e|nao /,) | ora (pois|bem|nem mais) | nem mais | aham | ahan | uhum | ahum | humhum | hum hum | mhm* | cem por cento | 100 % | demorou | bora [la] | vambora | partiu | forca | com certezinha
  isso /<end> | isso (mesmo|ai) | [e] (isso|esse|essa|assim) (mesmo|mesma|ai) | e (isso|esse|essa) /<end> | tal e qual | pode [sim|ser|crer|ir|deixar /(marcado|agendado)] /<end> | pode ser | podem /<end> | <do>
  (siga|segue|seguir|va|vai|ir|vamos|toca|tocar) [em frente|adiante|para a frente|nessa|la|fundo|a isso] /<end> | siga | prossiga | prosseguir | prossegue | avance | avancar | avanca | continue | continuar | (manda|mandar|mande) (ver|bala|brasa) | vamos (nessa|la|a isso|em frente|fazer)
  [<it>] (e|sao|esta|estao|seria|fica|ficou|parece|parece-me|me parece|soa) [<very>] [<very>] <good> | tudo [<very>] <good> | (por|para) mim [,] [esta] [<very>] (<good>|sim|pode|serve|da) | [me] (serve|atende|convem|agrada) [me] | funciona | da (sim|certo|jeito) | (estou|estamos) [<very>] de acordo | tenho [a] certeza
  [e|era] [<very>] [isso|o] [mesmo] que [eu] (quero|queria|pedi|preciso|precisava|disse|falei|combinamos) | [voce] (entendeu|percebeu|anotou) (certo|bem|direitinho) | tem (razao|[a] minha (autorizacao|permissao)) | dou [a|o] (minha|meu) (autorizacao|consentimento) | a resposta e sim | [eu] [ja] (disse|falei) que sim | (quero|aceito|vou querer) sim | vou querer /<end> | infelizmente sim | receio que sim
  (por que|porque) nao /(,|?) | (por que|porque) nao ? | nao vejo (por que|porque) nao | sem (alteracoes|mudancas|objecoes) | nenhuma (alteracao|mudanca|objecao) | [nao (tem|ha|tenho)] nada (a|para) (mudar|alterar|corrigir|opor) | nada contra
  e /(sim|claro) | ja e | so se for agora | na (hora|mosca) | em cheio | na certa | com toda certeza | decerto | de certeza [absoluta] | indubitavelmente | seguramente | logicamente | claramente | sem (pestanejar|hesitar|sombra de duvida) | pois entao | pois com certeza | ora essa | e claro | nao tenha duvida* | pode (apostar|crer|tocar|mandar|meter bala|ficar assim|dar andamento|dar seguimento) | (mete|meta|senta) (bala|ficha|bronca|o pau) | (toca|toque) (o barco|ficha|o pau|pra frente|para frente) | (vai|va) (nessa|que vai|com tudo) | simbora | vamo | vamos embora | siga (para bingo|a marinha) | de (andamento|seguimento) | (trate|trata) disso | esta (autorizad*|liberad*|confirmad*|aprovad*|combinad*|fechad*|de bom tamanho) | liberado | sinal verde | luz verde | assino embaixo | topo | estou dentro | dentro /, | (o mesmo|a mesma|o proprio|a propria) /, | [e] (bem|exatamente|justamente) (isso|esse|essa|assim) | acertou | bateu | bate [certo|certinho] | procede | ratifico | (efetiv*|realiz*) /[o|a] <end>
  isso /(<figure>|um|dois|tres|quatro|cinco|seis|sete|oito|nove|meia|zero|pode|o|a|eu|cancel*|mud*|troc*|pag*|na|no|para|que eu)
  sem tirar nem por | nem mais nem menos | (nem eu|eu nao) (diria|teria dito) melhor | melhor impossivel | nao (podia|poderia) (estar mais de acordo|concordar mais|ser melhor) | palavra por palavra | tim tim por tim tim | (esta|estao) (esperando|a espera d*) [o] que [?] | nao hesite | nao me oponho | nao (digo|vou dizer) que nao | nao (vejo|ha|tem) (razao|motivo) para nao | [ja] (decidi|esta decidido|me decidi) | nao (vou me arrepender|me arrependo) | pois nao /[,] pode | e isso /(pa|meu|cara|tche|moca|moco|senhor*|entao) | nao [,] (desculp*|digo|quer dizer|espera) [,] [digo [,]] sim ,
  antes que eu (me arrependa|mude de ideia|desista) | a ideia e essa | e essa a ideia
  fechadissim* | aprovadissim* | confirmadissim* | perfeitinh* | como (voce|o senhor|a senhora) (disse|falou|diz) /, | esta conforme | fica (assim|combinado|entao assim) /<end> | beleza pura | (tudo|isso) (bate|confere)
  (trate|trata|tratar|cuide|cuida|cuidar|resolva|resolve|resolver) (disso|isso) | e (la|ai|ali) que [eu] (moro|moramos) | e [o|a] (meu|minha) (endereco|morada|cartao|conta) /, | nao (precisa|ha que|tem que) (corrigir|mudar|mexer em) nada | (vou|quero|vamos|pode|podem|e|esta|confirmo|autorizo) sim | isso /(assim|porque|nao (quero|preciso|uso|vou) mais|obrigad*|ja|ne|sim) | (fica|ficou|esta) (otimo|perfeito|bom) (para|pra) mim | (calha|calha me|da me) (bem|jeito) | (me|nos) (ajuda|atende) (muito|bem)
  (otimo|excelente|maravilha|muito bem|muito bom|show|boa|beleza|joia) /, | nao falta nada | (da|faz) me [imenso|muito|um] jeit* | acho [muito] (bem|otimo|bom) | pode (por|colocar|botar|fazer) /<end> | e isso /brigad* | [pois] tem (de|que) ser /[,] (<cancel>|<pay>|<change>)
  (e|fica|ficou|sai|esta) (bem|muito|bastante|ate) <better> [para (mim|nos)] /<end> | (foi|e) por isso que [eu] (liguei|estou ligando|estou a ligar|ligo) | pode ser assim
  esta (marcad*|anotad*|agendad*) /, | pois /, (ja|eu|nao (uso|preciso))
okay: |
  [<very>] <good> | esta /, | e /, | pois /, | pronto | valeu | entendido | firmeza | blz | por favor /, | [se] faz favor /, | acho que sim | quero /, | gostaria /, | vai /, | va /, | da /, | opa | seja | e sim
  (sem|nenhum|nao (tem|ha) [nenhum]) (problema*|stress|estresse|crise|erro|galho) [nenhum]
  (fica|ficou|e|esta) [bem|muito] melhor | (bem|muito) melhor | melhor assim | tri [legal|bom] | bue fixe | brutal | na boa | numa boa | belezinha | belezura | bele | sussa | de buenas | maneiro | irado | arretado | bom demais | top demais | joinha | supimpa | tranquilissimo | sem (grilo|novidade) | tal qual | certo certo | e pois | esta (pois|feito|valendo) | nao vejo (problema*|inconveniente|mal nenhum) | valendo | seja como diz | ora bem
  nao (ha|tem|vejo|tenho|encontrei) [nenhum*|qualquer] <fault> [nenhum*|algum*] | (nenhum*|sem) <fault> [nenhum*] | nao (ha|tem|vejo) nada [de] errado | ya | (ah|oh|ai) [,] (claro|perfeito|com certeza|sim [,] claro) | (sim [,] claro|claro) /[,] (porque|e ainda|como se) | nao (tem|ha) (jeito|outro jeito|remedio|outra (opcao|hipotese)) | fazer o que | (tem|la tera) (de|que) ser /, | se nao tem jeito | paciencia
  e o que (diz|esta|consta|veio) [na|no|a|o] * | nao (e|esta) mau /, | ate (segunda|terca|quarta|quinta|sexta|sabado|domingo|amanha) [entao] /, | e /(<cancel>|<pay>|<change>|infelizmente)
  vou (anotar|apontar) [aqui] /, | valeu (demais|mesmo)
  como (de costume|combinado|previsto) /,

no: |
  nao /(,|?|obrigad*|nao|senhor*|por favor) | negativo | de (jeito nenhum|forma alguma|maneira nenhuma|modo algum) | nem (pensar|a pau|por isso) | jamais | melhor nao | ainda nao | agora nao | que nao /, | nananinanao
  esquece | esqueca | deixa | deixe | deixar | desisto /, | pare | para /, | recuso | dispenso | nao quero (cancel*|mud*|troc*|pag*|alter*)
  para /(para|tudo|ai|com isso)
correction: |
  embora | so que | salvo | exceto | excepto | menos | na verdade | alias | afinal /(nao|e|quero) | ao contrario | o contrario
  errad* | incorret* | erro | engano | enganei | corrij* | corrig* | correcao | ops | pensando (bem|melhor) | me arrependi | brincadeira | brincando | quis dizer | quer dizer /* | digo | [eu] (disse|falei|pedi) | (deveria|devia|deve|tem (que|de)|tinha (que|de)) ser
  que tal | e se | acrescent* | adicion* | como (esta|estava) /,
  (duas|tres) vezes | em dobro | so faltava | ate parece | fico (com|no|na|sem) | paus* | a partir de
  (o problema|a questao|o negocio) e que | (esta|estao) (louc*|doid*|maluc*|sonhando|a sonhar|a brincar|a gozar) | nem (sonhando|morto|morta|em sonho*) | vai sonhando
  ja [o|a] (paguei|pagamos|cancelei|mudei isso|fiz isso) | (pensei|pensava|achei|achava|me disseram|disseram me) que | so (queria|pedi|devo) | (eu|entao) fico /, | nao tenho (tanto|tudo isso|isso|saldo|suficiente) | (achei|parece|parece me) (muito|caro|estranho|alto) /, | em (duas|tres) (partes|parcelas)
  que maravilha /,
  falta | faltou | faltam | (ah|ai|ih|oh|opa|eita|vixe|putz) [,] nao | ih | putz | quer saber /, | se bem que | (acabei de|agora) (lembrar|lembrei|me lembrei) | atencao /, | nao (devo|pedi isso)
  (esta|foi|estava|ficou) (pago|paga|quitad*) | (paguei|pagou|pagamos|pagaram) /(,|ontem|semana|na semana|isso|essa|no|faz|ha|hoje) | quem paga | debito (automatico|direto) | e (a|o) d* (meu|minha) <relative> | (cartao|esse) [ja] nao (funciona|passa|existe|serve) | so recebo
  descontando | tirando o
preference: |
  em vez d* | ao inves | no lugar d* | melhor | prefiro | preferia | prefere | que seja
but: |
  mas | porem | contudo | no entanto
doubt: |
  nao (sei|tenho [a] certeza|estou cert*|entendi|percebi|ouvi|escutei) | sei la | talvez | quem sabe | se calhar | pode ser que | provavelmente | possivelmente | mais ou menos | quase /(,|certo|isso|tudo|la) | em principio | a principio | em parte | tanto faz | se voce diz | sera /? | capaz
  (vou|preciso [de]|tenho (que|de)) (pensar|consultar|perguntar|falar|ver|verificar|conferir|conversar|confirmar com) | (deixa|deixe) (eu|me) (perguntar|falar|consultar|conversar) | [te|lhe] (ligo|retorno|aviso) | volto a ligar | depois [eu] (vejo|confirmo) | vamos ver /, depois
  repit* | repet* | outra vez | de novo | novamente | (como|que|quanto|quando) (disse|falou|e que e|era|mesmo) | [voce] (disse|falou) /* | como assim | (desculp*|perdao) /? | (que|o que|como|ha|hein|oi|por que|porque) /? | hein | mais devagar | cortou | cortando | falhando | soletr*
  ola | alo | oi | estou sim /? | bom dia | boa (tarde|noite) | (me ouve|me ouvindo|me escuta*|a ouvir) | estou (aqui|ouvindo|dirigindo|a conduzir) | quem (fala|e) | sou eu | falar com | atendente | operador* | supervisor* | gerente | humano | entendi /, | sei /, | estou a ver
  desde que | contanto | com a condicao | a (menos|nao ser) que | depende | so (se|quando|depois) | antes de (confirmar|dizer|aceitar|mais nada|pagar|cancelar) | antes /(,|disso|me|quero|preciso) | primeiro /(me|quero|preciso|diga|tenho|deixa) | serio /? | (ne|nao e|certo) /? | (ele|ela) (disse|diz) que
  por que /* | (que|qual) (pedido|consulta|cobranca|cartao|reserva|pagamento) | e (do|de|para) que | (mae|pai|amor|filho|filha|menino) /, | (no|ao) telefone /, | outra (linha|ligacao|chamada) | ja vou /, | (a|na) porta | acho que sim [,] (ne|nao) | acho que sim /? | espero que sim | deve ser /,
  (estou ligando|estou a ligar|ligo|liguei) (por|para|porque|sobre) | estou [a] (anotando|anotar|apontar|olhando|vendo|lendo|pensando|pensar) | estou sim | (aqui e|quem fala e) (o|a)
wait: |
  espere | espera | (espere|espera|aguarde) (ai|la) | perai | pera [ai] | aguarde | aguarda | aguenta [ai] | calma [ai] | [me (da|de)|(de|da) me|espere|espera|aguarde] <moment> | momento | momentinho | nao (desligue|desliga) | ja (volto|venho) | vejamos | vamos ver
  (deixa|deixe) [eu|me] [ca] (ver|olhar|pensar|conferir|verificar|checar|procurar|pegar) [aqui] [[a|o] (minha|meu|na) (agenda|calendario|cartao|carteira)] | vou (buscar|pegar|procurar) | vou (confirmar|conferir|verificar|ver) [aqui] /,
unsure: |
  suponho | imagino | acho /,
negation: |
  nao | num /(quero|da|sei) | nunca | nem | tampouco | nada | nenhum* | sem
  (nao|nunca|nem|quase nao) /(me|tenho|temos|estou|estamos|vou|vamos|uso|assisto|vejo|consigo|moro|ando|frequento)
  nao /(quero|queremos) *
intent: |
  quis | pedi | disse | falei | sei | sabia | entend* | perceb* | acho | penso | decid* | pront* | convenc* | gost* | interess* | autori* | permit* | reconhe* | lembro | ouv* | escut* | parece | dinheiro | perder | faca | faz
  (minha|meu|o|a) (mae|pai|filho|filha|menino)
hedge: |
  so | somente | apenas | depois | ate | ainda | metade | (semana|mes|ano) que vem | (proxima|proximo) (semana|mes|ano)
  (um|uma|dois|duas) (deles|delas)
condition: |
  se | caso | quando [eu] (tiver|receber|cair|puder pagar)
  (assim|logo|depois|desde|contanto) que
other: |
  demais | demasiado | outro | outra | outros | outras | diferente* | mais (barat*|cedo|tarde)
  (e|esta|parece) [um] (absurdo|roubo|exagero|abuso) /,

why_cancel: |
  [ja] nao [o|a] (preciso|precisamos|uso|usamos|utilizo|(vou|vamos) (precisar|usar|viajar|mais)|estou (usando|a usar|precisando)|e [mais] necessari*|me interessa|tenho mais interesse) | nao (quero|queremos|vou|vamos) mais | ja nao [o|a] (quero|vou|vamos|e (preciso|necessario)|faz falta) | (quase|ja quase) (nao|nunca) (vou|uso) | nunca (vou|uso) | nem (uso|vou)
  (e|esta|ficou|era) (car* demais|demasiado car*) | nao (tenho como|consigo) pagar | (achei|encontrei|comprei|consegui|arranjei) [um|uma|outro|outra] [mais barat*] [(em outr*|noutr*) *] | (demorou|demorando|demora) (demais|muito|demasiado) | (nunca|nao) chegou | [ja] (estou|me sinto) melhor | desisti | (vou|mudei) para outr*
  nao me (cobrem|cobre|mandem|enviem) mais [nada] | nao (compensa|vale a pena) [mais]
  (sai|sai me|custa|custa me|esta saindo|fica me) (carissim*|muito car*|car* demais|uma fortuna)
  (nesse|neste|naquele) (dia|horario) /, | depois [eu] (marco|remarco|ligo para marcar|peco|compro|agendo) [outr*|de novo] | nao (quero|preciso|vou|uso) mais nao | (esta|estou|estao|ficou|fiquei) doente*
  nao (moro|moramos) mais (la|ai|ali) | (dar|da|de|passar|passa) a vaga (para|a) outr* [pessoa] | [mais] para frente [eu] (remarco|marco|vejo) | com quem deixar
  nao (quero|vou|pretendo) renovar | [ja] [quase] nao [o|a] (leio|vejo|assisto|ouco|frequento) | (semana|mes) que vem eu (ligo|marco|remarco)
  nao (quero|vou) (continuar|ficar com (ele|ela|isso)) | (preciso|tenho (que|de)|estou) (economizar|poupar|cortar gastos|cortando gastos) | faleceu | [ja] (vendi|vendemos)
why_change: |
  [ja|afinal] nao (posso|podemos|consigo|conseguimos|(vou|vamos) (poder|conseguir|estar)|poderei|poderemos|estarei|vai dar|da para ir) [ir|comparecer|chegar|viajar] | (por|foi [um]) (engano|erro) | (comprei|pedi|escolhi|marquei) [o *|a *] errad* | mudei de (ideia|ideias|planos) | mudanca de planos
  nao [me] (serviu|serve|coube|cabe) | (ficou|fica|esta) (pequen*|grande|apertad*|curt*|larg*) [demais] | (surgiu|tive|apareceu) [outr*] | (ja nao|nao) (moro|moramos) | [me|nos] (mudei|mudamos) [me] | (vou|vamos|estou|acabei de) [me|nos] (mudar|mudando) de (casa|cidade)
  (vou|vamos|estou|estamos|acabei de|acabamos de) [a] (me|nos) (mudar|mudando) | (vou|vamos) mudar (me|nos) | (estou|estamos) de mudanca | (a gente|ele|ela) [se] (mudou|vai se mudar) | (pedi|comprei|paguei) (duas vezes|em duplicidade) | nao (estou|me sinto|se sente|passa) bem
  (esta|ficou|foi) (vencido|expirado|caducado|bloqueado|clonado|roubado|sem (saldo|limite)) | (esse|cartao) [ja] (venceu|expirou|caducou) | (estou|estarei|vou estar|estamos|vou) (de ferias|viajando|fora|em viagem) | nao (estou|vou estar|estarei) (aqui|ca) | (ficaram|ficava|veio|vieram) [muito|meio] (pequen*|grande*|apertad*|curt*|larg*) | (aperta|apertou|apertam|machuc*)
  mudamo nos
  [e] impossivel | (estava|era|ficava) (complicado|dificil|ruim|impossivel|apertado) | eu trabalho /, | (tenho que|vou) trabalhar | nao (tem|ha|vai ter|fica) ninguem | nao (tem|tenho) como [eu] (ir|chegar|comparecer) | nao vai (rolar|dar) | nao [me] da jeito [nenhum] | (bateu|coincide|choca|chocou) com | (mudaram|trocaram) [o|a] (meu|minha)

cancel: |
  cancel* | anul* | elimin* | apag* | exclu* | remov* | tira | tire | tirar | desmar* | encerr* | (dar|de|da) baixa | terminar* | termine | devol* | reembols* | estorn* | desativ* | rescind* | suspend*
  cortar | corte | corta | desligar | desliga
  (liberar|libera|libere) (o|a) (horario|vaga|mesa) | (dar|de|da|deem) baixa | risque | risca
  (termina|terminara|acaba) /(a|em|no) | (fim|final) da assinatura
  (vence|expira|finaliza) /(a|em|no) | retir* /(a|o|sua|seu) | revog* | fica sem efeito | (faz|faca|fazer) o cancelamento | descadastr*
change: |
  mud* | troc* | troqu* | alter* | modific* | modifiqu* | mover | mova | passar | passe | passa | remarc* | remarqu* | reagend* | atualiz* | actualiz* | substitu* | transferir | transfira | transfere | adiar | adie | adia | antecip* | aument* | reduz* | migr*
  (me (poe|bota|coloca|coloque|ponha)|(poe|ponha|coloque) me) /(nesse|nele|no|nessa) | (salvar|salva|salve|gravar|grave) /<end>
  (ficam|fica) /(para|agora) [o|a] (dia|<figure>|segunda|terca|quarta|quinta|sexta|sabado|domingo|amanha) | (agora e|passa a ser)
  passad* /para | (passam|passara) | convert*
  (ajust*|prorrog*|redirecion*|reencaminh*|realoc*|estend*) | (adio|adiad*|adiamos|adiant*) | (sobe|desce|baixa|subira) /(de|para) | a partir de agora | (faz|faca|fazer) a (troca|mudanca|alteracao) | transfiro /(a|o) (sua|seu)
pay: |
  pagar | pague | paga | pago /(ja|agora|com|no) | cobr* | debitar | debite | debita | transferir | transfira | transfere | enviar | envie | envia | mandar | mande | manda | deposit* | quitar | quite | lancar | lance | lanca | (passar|passa|passe) (no|o) cartao | (faz|faca|fazer) [o|um] pix
  passar | passe | passa | descont*
  debit* /(ai|no|do|da|sim) | pagamos | pagarei | liquid* | (manda|mande|mandar|envia|enviar) o pix | acertar /<end>
  recarga | recarreg*
  fechar /<end>
  transfiro | (sera|serao|vai ser) (debitad*|descontad*|lancad*|enviad*|transferid*) | (um|o|seu) (pagamento|pix|debito) de /<figure> | (faz|faca|fazer|efetu*) (o pagamento|a cobranca|a transferencia)
book: |
  reservar | reserve | agendar | agende | agenda /(sim|para|ai) | marcar | marque | marca | inscrev* | comprar | compre | encomendar | renov*
  (la|ai) (estarei|estaremos) | (estarei|estaremos|vou estar) (la|ai) | eu vou /,
keep: |
  manter | mantem | mantenha
  nao (mude|muda|precisa mudar|altere) nada | nao (mexa|mexe|precisa mexer|toque) em nada

question: |
  (quando|quanto|quanta|quantos|quantas|onde|aonde|qual|quais|quem|como|que (horas|dia|documentos)|o que (e que|eu|preciso|acontece|devo|tenho))
  (tem (algum*|estacionamento|taxa|multa|como saber)|ha (algum*|estacionamento)|(tenho|vou ter) (que|de) (levar|pagar|fazer|devolver)|devo|preciso [de] (levar|trazer|fazer)|precisa|inclui|aceitam|[eu] (vou receber|recebo)|voces|vao|vai (demorar|chegar|ter|cair)|demora|chega|cai|sera que)
  (ate|a|de|em|com|para) (que (horas|dia|terminal|portao)|quando|quem|qual|onde) | (voces|vcs) /* | (abrem|fecham|atendem|vendem|funciona|funcionam) /* | tem /* [*] (no|na|ai|la) *
  hoje /(voces|vcs)
  <inquiry>
  (esta|fica|e) (em|de|por) quanto | tem /(loja|desconto|entrega|vaga|garantia)
  (falta|faltam) (quant*|muito)
request: |
  (poderia|podia|posso|da para|tem como|e possivel|seria possivel|consegue|[voce] pode me|voce pode)
  (me (manda|mande|envia|envie|da|de|avisa|avise|passa)|(mande|manda|envie|envia|avise|mandar|enviar) me) | [pode] (mande|envie|manda|envia|mandar|enviar|quero|preciso d*|queria) [um|uma|o|a] <receipt>
  e /[eu] (quero|queria|gostaria de|preciso [de]) (ver|pedir|consultar|conferir|perguntar|fazer)
also: |
  tambem | alem disso | ja agora | aproveit* | ja que (estamos|estou) | a proposito | outra coisa | mais uma coisa | (outra|outro|uma|um) [*] para [o|a] (meu|minha) <relative>
  e (depois|agora|ai|a seguir|em seguida) /[,] [eu] (quero|queria|gostaria|preciso|me|tenho|posso) | quando (terminar|acabar) | (tenho|tinha) (outra|mais uma) (pergunta|duvida|questao|coisa) | antes que eu [me] esqueca /,
wish: quero | queria | queremos | preciso | precisava | gostaria | desejo | use | usa | usar | coloc* | coloqu* | poe | ponha | bota | procur* | sao | era | eram | somos | [o] (meu|minha) (nome|sobrenome|apelido|endereco|morada|numero|email) e | me chamo | moro | (em|no) nome d*
remark: |
  porque | e que | que | ja que | pois | ja /(<verb>|nao|me|tenho|temos|estou|estamos|comprei|paguei|achei|encontrei|resolvi|passou|faz) | eu | nos | a gente | ele | ela | me | estou | estamos | estarei | estaremos | estava | tenho | temos | tinha | vou | vamos | acabei | acabamos | sou | trabalho | ando | la | assim | tomara | espero | voce | ainda bem | faz tempo | para (nao|que) | comprei | fiquei | vai ser | vence
  [o|a|os|as] (meu|minha|meus|minhas|nosso|nossa) /* [*] <verb> | (o|a|os|as) /* [*] <verb> * | e [o|a] (meu|minha) | e (muito|urgente|importante|presente|aniversario|para (um|uma|[o|a] (meu|minha))) | foi | sempre | preciso (disso|dele|dela|muito) | nao (quero|queremos) (perder|esquecer|atrasar|ficar|pagar (juros|multa)) | nao (sabia|vejo a hora|vou faltar) | antes que
  (nao|nunca|nem|quase nao) /(me|tenho|temos|estou|estamos|vou|vamos|uso|assisto|vejo|consigo|moro|ando|frequento) | [o|a] (meu|minha|nosso|nossa) <relative> /* | [o|a] (meu|minha) /* [*] (nao|nunca) * | encontrei | achei | consegui | vendi | perdi | viajo | devo | ja era (hora|tempo) | tive | terei | irei | gasto | uso /(muito|mais|pouco) | esta (doente|quebrad*|avariad*|vencend*|vencid*|atrasad*)
  senao | nao va | antes (que|de) /* | quanto antes melhor | nao /(quero|queremos) * | se /(mudou|acabou|estragou|quebrou|foi|trata)
  (esta|fica|ficou|sai) /(muito|bem|mais|super|caro|cara) * | (o|a) [meu|minha] /* (venceu|expirou|caducou|vence|foi) | bate com | tem /(saldo|dinheiro)
  (o|a) /(<figure>|*) [*] (estava|tava|esta) *
  entendo | compreendo | ja sei
  e [para|do|da|pelo|pela] [o|a] [meu|minha] <purpose> | (esqueci|esqueci me|me esqueci|tinha esquecido) | [peco] desculp* [por] (avisar|cancelar|desmarcar|o atraso|a demora) [tao tarde|em cima da hora] | [e] [uma] pena | ontem | ja /* | a ver se | [vamos] ver se /* | ai /(eu|ja|fica|da) | e (um|uma) /*
  (era|foi) (para|um|uma) | e para /(os|as|ele|ela) | e (a casa|o apartamento|o trabalho) d* | e onde | que e quando | (antes que|para nao|senao) [me] (cortem|cortam|cortar*|cancelem|bloqueiem) | (minha|meu|minhas|meus) /* <verb> | esta /(pesando|apertado|dificil|precisando|na hora)
  nao gosto de (ficar|dever|atrasar|ter|deixar) | e mais ou menos o que | (quero|preciso|prefiro) (ficar|estar) (em dia|livre|tranquil*|quite) | (diga|diz|fala|avise|avisa) /(ao|a|para o|para a|que) | assim nao (preciso|tenho que) | (caiu|entrou) [o|a] [meu|minha] (salario|pagamento|ordenado|aposentadoria|reforma|dinheiro)
  (obrigad*|brigad*|valeu) (por|pela|pelo) /* | (era|foi) d* (meu|minha) | e (nosso|nossa) | para /(ficar|nao|poder|evitar|acabar|quitar|limpar) | quero limpar | (gasta|gasto|usa|come|pesa) demais | a mudanca /* | nao [me] faz diferenca [a|o] [hora|dia|horario]
  assim /ainda | ainda /(apanho|pego|consigo|da)
  nao quero que [me] (cortem|cancelem|bloqueiem|suspendam) | nao (va|vao) (cortar*|me cortar)
option: |
  em (dinheiro|especie|numerario)
  paypal | visa | mastercard | amex | elo | debito | credito | pix | boleto | multibanco | mb way | mbway | poupanca | corrente | vale presente | especie
  preto | preta | branco | branca | vermelh* | azul | verde | amarel* | cinza | cinzent* | rosa | marrom | castanh* | medio | media | gg | xl | premium | basico | basica
  mensal* | semanal* | anual* | dobro | parcel* | prestacoes | a vista
morning: |
  manha
afternoon: |
  (a|da|de) (tarde|noite)

thanks: "[muito|muitissimo] (obrigad*|brigad*|grato|grata|agradecid*) [(por|pela) (tudo|ajuda|atencao|confirmar|avisar)] | agradeco | gracas a deus | muito gentil"
filler: |
  eh | ehh* | ha | han | hum | humm* | hm* | mm | mmm* | ah | ahh* | oh | ai | ue | uai | oxe | bah | tche | entao | e | ou seja | olha | olhe | veja | ora | nossa | poxa | po | pa | epa | ufa | cara | meu /, | mano | viu | ta | ne /, | tipo | enfim | por favor | por gentileza | [se] (faz|faca o|fizer o) favor | favor | finalmente | ja | agora [mesmo] | logo | imediatamente | o quanto antes | o mais (rapido|depressa) possivel | de uma vez | de vez | hoje mesmo | sem (falta|medo) | realmente | de verdade | mesmo
  senhor | senhora | moca | moco | menina | amigo | amiga | querid* | (meu|minha) (filho|filha|bem|querid*|amig*|senhor*) /, | dona | chefe | infelizmente | fazer o que | haha* | kkk*
  se (puder|possivel|for possivel|nao se importa*|nao for incomodo|deus quiser) | nao (se preocupe|tem pressa) | sem pressa | quando (puder|quiser) | pode /* | podem | mais nada | nada mais | [e|era] so isso | ate (logo|la|mais|breve) | [tenha um] bom (trabalho|servico) | como (disse|falei|combinado|combinamos|sempre) | [fique|esteja] a vontade
  (desculp*|perdao|digo|quer dizer|alias) [,] /<plain_yes> | acho que /(<as_it_is>|e|esta) | desculp* (o|pelo) (incomodo|transtorno) | pode cancelar /(ate|gratuitamente|sem custo*) | cancelamento (gratuito|gratis)
  vixe | eita | oba | puxa | caramba | credo | meu deus | nossa senhora | rapaz | guri | guria | veio | brother | parceiro | patrao | doutor /, | meu (caro|anjo|jovem) | minha (cara|flor|linda) | fia | fio | visse | la /, | ca | ora | (se|caso) quiser /, | por (obsequio|caridade) | fazendo favor | faz a gentileza | rapidinho | rapido | direto | de imediato | ja ja | agorinha | hoje ainda | ainda hoje | por completo | para sempre | de uma vez por todas | sem (do|pena|receio) | tranquilamente | sabe /, | pela (ultima|terceira|segunda) vez
  tchau | adeus | (igual|o mesmo) (a|de) sempre | o de sempre
  (o resto|o restante|tudo o resto) [fica|continua|esta] (igual|certo|como esta) | desculp* | perdao | que pena
  que /(eu vou|vou|estou|estao)
  nao faz mal | nao tem importancia | nao importa
  <very>
  para mim /, | ne | (uma|so uma|outra) (coisinha|perguntinha) | por curiosidade | deus (te|lhe|o|a) (abencoe|pague) | (voce e|e) um (anjo|amor) | hoje /, | ta bom /, entao | uai | oxente | egua | bah | mas /(claro|com certeza|e claro) | que (bom|otimo|alivio)
  nada (pessoal|contra voces) | sem (ofensa|ressentimento*) | a culpa nao e sua | fica (para|pra) (a proxima|outra vez) | nao (ha|tem) pressa | como (no ano passado|da outra vez|todo mes|todos os meses)
  com (muita pena [minha]|dor no coracao) | a contragosto | nao tenho escolha
  deus abencoe | desta vez | dessa vez | sou eu /, (sim|mesm*)
ending: |
  [que] (acaba|termina|acabad*|terminad*) (em|com) | final /* | terminacao
from: de | do | da | dos | das | desde
to: para | ao | pelo | pela | por
preposition: |
  em | no | na | nas | com | sobre
  de | do | da
small: |
  o | a | os | as | lo | um | uma | meu | minha | meus | minhas | seu | sua | esse | essa | isso | este | esta | isto | esses | essas | desse | dessa | nesse | nessa | disso | no /<place> | ou | tudo | todo | toda | todos | mesma | novo | nova | inteiro | completo | final | terminado | doutor | doutora | dr | dra | muito | mais | mim | aqui | lhe
  pedido | encomenda | consulta | marcacao | agendamento | reserva | pagamento | alteracao | mudanca | cobranca | transferencia | compra | cancelamento | devolucao | assinatura | subscricao | plano | conta | cartao | dinheiro | valor | total | fatura | mesa | voo | passagem | bilhete | servico | endereco | morada | data | hora | horas | horario | dia | dias | feira | dados | tamanho | numero | euro* | dolar* | real | reais | centavos | centimos | pessoas | mes | meses
  conto | contos | pila | pilas | paus | mango* | o que | a que | sempre | %
  viagem | envio | entrega | produto | pacote | artigo | apolice | contrato | linha | coisa | opcao | taxa | aula | operacao | procedimento | solicitacao | mensalidade
  isso /(e|esta|nao|vai|foi|era|sao|custa|sai|tem|inclui|aqui|parece|depende|quer|significa|da|muda|so|eu nao|nunca|ta)
detail: |
  isso | isto | hora | horario | data | dia | valor | preco
verb_endings: amos emos imos aram eram iram ava avam ando endo indo ei ou aria eria
former: |
  ((o|a|os|as|meu|minha) [endereco|cartao|morada|numero|plano] (outr*|anterior*|velh*|antig*|atual|actual|de antes) | (o|a) que (tenho|eu tenho|comprei|veio)) /[*] [*] [*] [*] [*]
new: |
  (nova|novo) /(morada|endereco|plano|tarifa|tarifario|numero|telefone|email|data|horario|voo|tamanho)
purpose: |
  aluguel | renda | senhori* | baba | diarista | vizinh* | sobrinh* | prim* | tia | tio | net* | presente | prenda | aniversario | casamento | faculdade | mesada | parte
inquiry: |
  (me (diz|diga|fala|informa)|diga me|diz me|(pode|poderia|podia) [me] (dizer|informar|falar)|(quero|queria|gostaria de|preciso) saber|sabe) [se] | [so] uma (pergunta|duvida) | (posso|poderei|da para) (cancel*|mud*|troc*|remarc*|devol*) (depois|mais tarde|se)
  (me (avisa|avise)|(avise|avisa) me) (quando|assim que) [cair|*]
when: |
  quando
# With no pause after it, "não" is the negation: "não está certo".
no_objection: |
  [nao [,]] [nao [,]] nao , /<as_it_is>
surprise: |
  ah | ahh* | oh | ai | eita | vixe | nossa | poxa | opa | epa | puxa | caramba
opening: |
  isso
better: |
  melhor | mais (facil|pratico|barato|comodo|tranquilo|leve|perto|em conta|conveniente)
