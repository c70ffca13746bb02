# What a person who is rung for a warm transfer may say in place of this word. Each is a regular expression.
answers:
  "yes": (connect|transfer|patch) (them|him|her|me|us|it|the (call|caller))( (in|through|over))?|send (them|him|her) (in|through|over)
  "no": (decline|reject)( it| the call)?|i('m| am) with a (patient|customer|client)|take a message
# What the agent may not say while a transfer has not succeeded. Case and punctuation make no difference.
connected: [you are now connected, you're now connected, you are connected to, you're connected to, you are connected with,
  you're connected with, I've connected you, I have connected you, I connected you, you have been connected, you've been connected,
  you are through to, you're through to, you are now through, you're now through, you have been transferred, you've been transferred,
  I've transferred you, I have transferred you, I transferred you, I've put you through, I have put you through,
  you have been put through, you've been put through, your call has been transferred, the transfer went through,
  the transfer is complete, the transfer was successful, is on the line now, is now on the line]
