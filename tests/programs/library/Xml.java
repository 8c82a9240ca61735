package library;

import java.io.StringReader;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

public class Xml {
    public static void main(String[] args) throws Exception {
        InputSource source = new InputSource(new StringReader("<shelf><book pages='3'>甲</book><book pages='4'/></shelf>"));
        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(source);
        System.out.println(document.getDocumentElement().getTextContent());
        System.out.println(XPathFactory.newInstance().newXPath().evaluate("sum(//book/@pages)", document));
    }
}
