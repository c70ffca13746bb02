# See the English file for what each key is for.
topics:
  card_number:
    [número do cartão, número do seu cartão, número do meu cartão, número de cartão, números do cartão, dados do cartão,
     dados do seu cartão, dezesseis dígitos, dezasseis dígitos]
  card: [cartão]
  security_code:
    [código de segurança, código de verificação, três dígitos, três números, no verso, do verso, atrás do cartão,
     de trás, senha, código de acesso]
  national_id:
    [cpf, c p f, rg, contribuinte, cartão de cidadão, cartão do cidadão, segurança social, identificação fiscal,
     identidade, niss, passaporte]
  password: [palavra passe, palavra chave, pergunta de segurança]
  birth: [nascimento, nasci, nasceu, nascido, nascida, aniversário]
  name: [nome, sobrenome, apelido, se chama, com quem falo, local de nascimento, cidade]
  email: [endereço de e mail, endereço de email]
  postcode: [cep]
  phone: [telefone, telemóvel, whatsapp, ligue, liguem, ligar, liga, meu número, seu número, contato]
  reference: [encomenda, protocolo, fatura, nota fiscal, confirmação, rastreio, rastreamento, voo, produto]
  account: [conta, apólice, contrato, cartão presente, cartão fidelidade]
  address: [endereço, morada, moro, rua, apartamento]
  amount: [valor, quanto, quantos, quantas, preço, paguei, quantidade]
  ending: [terminado em, termina em, com final, últimos quatro, quatro últimos]
  schedule: [consulta, que horas, que dia]
  message: [mensagem, diga a, avise]
  again: [de novo, novamente, outra vez, restante, próximos, não confere]
date_arguments: [data]
introductions: [sou, me chamo, aqui é, senhor, senhora]
is: [é]
