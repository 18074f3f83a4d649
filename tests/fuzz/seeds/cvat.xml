<annotations><track id="0" label="a"><box frame="0" xtl="1" ytl="1" xbr="2" ybr="2" outside="0"/></track></annotations>
