# Cantonese: plain answers only. Any other word makes an answer unclear.
yes: 係 | 系 | 啱 | 冇錯 | 無錯 | 好 | 可以 | 得 | 冇問題 | 確認 | 同意
okay: ok | okay
no: 唔係 | 唔好 | 唔啱 | 唔得 | 唔要 | 唔使
wait: 等等 | 等一陣 | 等陣
filler: 唔該 | 多謝 | 呀 | 啊 | 嘅 | 喇 | 啦
again: 要唔要我再做一次？
