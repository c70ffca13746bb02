# See the English file for what each key is for. Particles such as から are not fillers, so their order is checked.
openers: [確認します, 確認いたします, 確認ですが, 確認させていただきます, 念のため, 復唱します, 復唱いたします]
fillers: [を, は, の, ご, お, です, ですね, いた, それでは, では, はい, かしこまりました, 承知しました, 承知いたしました, こちらで, これで, 以上で, 内容で, この, が, で]
checks: [よろしい, でしょう, ですか, でしょうか, 大丈夫, 進めても, 進めて]
requests:
  [よろしいですか, よろしいでしょうか, いいですか, 正しいですか, 合っていますか, 間違いありませんか, 間違いないですか,
   間違いないでしょうか, 間違いございませんか]
negations: [ません, ない]
