# Ukrainian: plain answers only. Any other word makes an answer unclear.
yes: так | ага | вірно | правильно | (все|усе) (вірно|правильно) | саме так | точно | звичайно | звісно | добре | гаразд | згоден | згодна | підтверджую
okay: ok | okay
no: ні | не | неправильно
wait: зачекайте | хвилинку | секунду
filler: дякую | будь ласка
