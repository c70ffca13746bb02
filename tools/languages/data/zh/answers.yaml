# Chinese: plain answers only. Any other word makes an answer unclear.
yes: 是 | 对 | 對 | 好 | 行 | 可以 | 没错 | 沒錯 | 没问题 | 沒問題 | 正确 | 正確 | 确认 | 確認 | 确定 | 確定 | [我] 同意 | 当然 | 當然 | 嗯 | 就这样 | 就這樣
okay: ok | okay
no: 不 | 错了 | 錯了 | 别 | 別 | 算了
wait: "[请|請] (稍等|等) (一下|等) | 稍等"
filler: 谢谢 [你|您] | 謝謝 [你|您] | 麻烦 [你|您] 了 | 麻煩 [你|您] 了 | 的 | 啊 | 呀
again: 需要我再执行一次吗？
